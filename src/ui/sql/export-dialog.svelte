<script lang="ts">
  import type { Exported, ExportLanguage } from '../../formats/scripts/export';
  import { Query, Task } from '../client';
  import { aside } from '../client/aside';
  import CodeBlock from '../kit/code-block.svelte';
  import Dialog from '../kit/dialog.svelte';
  import Progress from '../kit/progress.svelte';
  import { download } from '../kit/transfer';
  import DraftIncluded from '../what-if/draft-included.svelte';
  import HeldBack from './held-back.svelte';

  const { language, onclose }: { language: ExportLanguage; onclose: () => void } = $props();
  const WORDS = {
    sql: {
      label: 'SQL',
      does: 'The script creates the objects that do not exist yet, then sets tags, filters, masks, policies, grants and owners. It drops and revokes nothing.',
    },
    terraform: {
      label: 'Terraform',
      does: 'One module for the account, its metastores and its workspaces. Import what exists into its state before you apply it.',
    },
  };
  const { label, does } = $derived(WORDS[language]);
  const writer = aside<typeof import('../../worker/features/export')>('export');
  const exported = new Query(() => writer.exported(language));
  let chosen = $state<string>();

  const zipping = new Task();
  $effect(() => zipping.cancel);

  async function saveAll(files: Exported['files']): Promise<void> {
    if (zipping.running) return;
    const zip = await zipping.run(writer.zipped(files));
    if (zip) download(`${language}.zip`, zip, 'application/zip');
  }
</script>

<Dialog title="Export as {label}" size="large" {onclose}>
  <div class="stack">
    {#if exported.error}
      <p class="notice deny" role="alert">{exported.error}</p>
    {:else if exported.value}
      {const { files, notCarried, heldBack } = $derived(exported.value)}
      {const shown = $derived(files.find(({ name }) => name === chosen) ?? files[0])}
      <p>{does}</p>
      <DraftIncluded />
      <HeldBack count={heldBack} />
      {#if notCarried.length > 0}
        <details class="notice unknown">
          <summary>What {label} cannot carry ({notCarried.length})</summary>
          <ul>
            {#each notCarried as sentence (sentence)}<li>{sentence}</li>{/each}
          </ul>
        </details>
      {/if}
      {#if files.length > 1}
        <div class="row">
          <label class="row">
            File
            <select value={shown?.name} onchange={({ currentTarget }) => (chosen = currentTarget.value)}>
              {#each files as { name } (name)}<option>{name}</option>{/each}
            </select>
          </label>
          <button type="button" onclick={() => saveAll(files)}>Download all {files.length} as a zip</button>
        </div>
        {#if zipping.isSlow}<Progress label="Packing the files" oncancel={zipping.cancel} />{/if}
        {#if zipping.error}<p class="notice deny" role="alert">{zipping.error}</p>{/if}
      {/if}
      {#if shown}<CodeBlock code={shown.text} label="{label} script" fileName={shown.name} />{/if}
    {:else}
      <Progress label="Writing the script" />
    {/if}
  </div>
</Dialog>
