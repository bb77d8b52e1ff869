<!-- @component Saves a list, or the whole estate, with a row for each grant. -->
<script lang="ts">
  import type { ListText } from '../../analysis/access/list';
  import { dayOf } from '../../model/as-of';
  import type { ReportBaseline } from '../../worker/features/access-files';
  import { app, Query, scenarios, Task } from '../client';
  import { aside } from '../client/aside';
  import { dates } from '../import/api';
  import Dialog from '../kit/dialog.svelte';
  import Progress from '../kit/progress.svelte';
  import { toast } from '../kit/toasts.svelte';
  import { download } from '../kit/transfer';
  import DraftIncluded from '../what-if/draft-included.svelte';
  import { accessFiles } from './api';

  const { list, onclose }: { list?: ListText; onclose: () => void } = $props();
  const WHOLE: ListText = { view: 'grid', question: {} };
  const [DRAFT, FILE] = ['draft', 'file'];
  const title = new Query(async () => list && accessFiles.title(list));
  const earlier = new Query(() => dates.earlierVersions());
  const library = new Query(() => scenarios.list());
  const stored = $derived({
    'Before a refresh': earlier.value ?? [],
    'Another scenario': (library.value ?? []).filter(({ id, damaged }) => id !== app.scenarioId && !damaged),
  });
  const task = new Task();
  $effect(() => task.cancel);

  let isWhole = $state(false);
  let format = $state<'html' | 'xlsx'>('html');
  let chosen = $state('');
  let files = $state.raw<FileList>();

  function since(): ReportBaseline | undefined {
    if (chosen === FILE) return files?.[0];
    return chosen === DRAFT ? 'base' : chosen ? { saved: chosen } : undefined;
  }

  async function save(): Promise<void> {
    const text = (!isWhole && list) || WHOLE;
    // Writing a workbook cannot pause, and for a whole estate takes longer than starting another worker.
    const writer =
      format === 'xlsx' && text === WHOLE
        ? aside<typeof import('../../worker/features/access-files')>('access-files')
        : accessFiles;
    const file = await task.run(writer.report(text, dayOf(Date.now()), format, since()));
    if (!file) return;
    download(file.name, file, file.type);
    onclose();
    toast(`Downloaded ${file.name}`);
  }
</script>

<Dialog title="Access report" {onclose} onsubmit={save}>
  <p class="muted">
    A row for each grant{list ? '' : ' in the whole estate'}: who holds it and their members, its kind, what
    it reaches, tagged data and the owner.
  </p>
  <DraftIncluded />
  {#if list}
    <fieldset>
      <legend>Covers</legend>
      <label>
        <input type="radio" name="covers" value={false} bind:group={isWhole} /><bdi>
          {title.value ?? 'This list'}
        </bdi>
      </label>
      <label><input type="radio" name="covers" value={true} bind:group={isWhole} />The whole estate</label>
    </fieldset>
  {/if}
  <fieldset>
    <legend>Save as</legend>
    <label><input type="radio" name="format" value="html" bind:group={format} />One page (HTML)</label>
    <label><input type="radio" name="format" value="xlsx" bind:group={format} />A spreadsheet (Excel)</label>
  </fieldset>
  <label class="field">
    <span>Show what changed since</span>
    <select bind:value={chosen}>
      <option value="">No comparison</option>
      {#if app.draft}<option value={DRAFT}>Before the draft</option>{/if}
      {#each Object.entries(stored).filter(([, { length }]) => length > 0) as [label, versions] (label)}
        <optgroup {label}>
          {#each versions as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </optgroup>
      {/each}
      <option value={FILE}>A file…</option>
    </select>
  </label>
  {#if chosen === FILE}
    <label class="field">
      <span>The earlier scenario or snapshot</span>
      <input type="file" accept=".yaml,.yml,.json" required bind:files />
    </label>
  {/if}
  {#if task.error}<p class="notice deny" role="alert">{task.error}</p>{/if}
  {#if task.isSlow}
    <Progress
      label="Writing the report…"
      done={task.progress?.done}
      total={task.progress?.total}
      oncancel={task.cancel}
    />
  {/if}
  {#snippet footer()}
    <button type="button" onclick={onclose}>Cancel</button>
    <button class="primary">Save the report</button>
  {/snippet}
</Dialog>

<style>
  fieldset label {
    display: flex;
    overflow-wrap: anywhere;
  }
  .notice {
    white-space: pre-line;
  }
</style>
