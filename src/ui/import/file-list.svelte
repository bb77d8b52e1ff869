<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { ImportState } from './import-state.svelte';

  const { job }: { job: ImportState } = $props();

  function outcome({ name }: File): { text: string; failed: boolean } | undefined {
    // A workbook has an entry for each sheet.
    const parts = job.preview.value?.files.filter(({ file }) => file === name) ?? [];
    const sheets =
      parts.length > 0
        ? parts
        : (job.preview.value?.files.filter(({ file }) => file.startsWith(`${name} (`)) ?? []);
    if (sheets.length === 0) return undefined;
    const read = sheets.reduce((sum, each) => sum + each.read, 0);
    const formats = sheets.flatMap((each) => each.formats).join(', ');
    return {
      text: read > 0 ? `${formats} · ${read.toLocaleString('en')} read` : 'Nothing read',
      failed: read === 0,
    };
  }
</script>

<ul class="plain-list" aria-label="Files">
  {#each job.files as file (file)}
    {const result = $derived(outcome(file))}
    <li>
      <span class="mono truncate" title={file.name}>{file.name}</span>
      <span class="outcome">
        {#if result}<span class={result.failed ? 'tag deny' : 'muted'}>{result.text}</span>{/if}
      </span>
      <button
        type="button"
        class="ghost small icon"
        aria-label="Remove {file.name}"
        onclick={() => job.remove(file)}
      >
        <X />
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    max-height: 11rem;
    overflow-y: auto;
    flex: none;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) auto;
    gap: var(--space-2);
    align-items: center;
    border-block-end: 1px solid var(--border);
  }
  .outcome {
    text-align: end;
  }
</style>
