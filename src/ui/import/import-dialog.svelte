<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { app, Task } from '../client';
  import Dialog from '../kit/dialog.svelte';
  import Progress from '../kit/progress.svelte';
  import { imports } from './api';
  import CompareChoice from './compare-choice.svelte';
  import FileIntake from './file-intake.svelte';
  import FileList from './file-list.svelte';
  import GettingFiles from './getting-files.svelte';
  import ImportReport from './import-report.svelte';
  import { ImportState } from './import-state.svelte';
  import Questions from './questions.svelte';

  const { files, merge, onclose }: { files: readonly File[]; merge?: boolean; onclose: () => void } =
    $props();
  const job = untrack(() => new ImportState(files, merge));
  const { preview } = job;
  const accepting = new Task();
  const isNoKnownFormat = $derived(
    !preview.loading && preview.value?.files.every(({ formats }) => formats.length === 0),
  );
  const problem = $derived(accepting.error ?? preview.error);
  onDestroy(() => void imports.forget());

  async function accept(): Promise<void> {
    if (await accepting.run(job.accept().then(() => true))) onclose();
  }
</script>

<Dialog title="Open" size="large" isGeneral {onclose}>
  <FileIntake {job} {onclose} />
  {#if job.refusal}<p class="notice deny" role="alert">{job.refusal}</p>{/if}
  {#if job.files.length === 0}
    <GettingFiles />
  {:else}
    <FileList {job} />
    {#if problem}<p class="notice deny" role="alert">{problem}</p>{/if}
    {#if preview.value}
      <ImportReport preview={preview.value}>
        {#if preview.value.asked.length > 0}<Questions
            asked={preview.value.asked}
            answers={job.answers}
          />{/if}
      </ImportReport>
    {:else if !preview.loading && !problem}
      <p>
        Reading was cancelled. <button type="button" class="link" onclick={preview.refresh}>
          Read again
        </button>
      </p>
    {/if}
    <details>
      <summary>Getting more files</summary>
      <div class="stack"><GettingFiles /></div>
    </details>
  {/if}

  {#snippet footer()}
    {#if job.files.length > 0 && !isNoKnownFormat}
      <div class="choices">
        {#if preview.value?.isOnlyUsage}
          <span class="muted truncate">Kept beside “{app.scenarioName}”</span>
        {:else if preview.value?.baseFile}
          <span class="muted truncate">Merged into a copy of {preview.value.baseFile}</span>
        {:else}
          <div class="row" role="group" aria-label="Where to import">
            <label>
              <input type="radio" name="target" checked={!job.merges} onchange={() => (job.merge = false)} /> New
              scenario
            </label>
            {#if !job.merges}<input
                aria-label="Name of the new scenario"
                placeholder={job.usualName}
                bind:value={job.name}
              />{/if}
            <label class="truncate">
              <input type="radio" name="target" checked={job.merges} onchange={() => (job.merge = true)} />
              Merge into “{app.scenarioName}”
            </label>
          </div>
        {/if}
        {#if preview.value?.code}<CompareChoice {job} code={preview.value.code} />{/if}
        {#if !preview.value?.isOnlyUsage}<label>
            <input type="checkbox" bind:checked={job.complete} /> Treat as complete: what is not listed does not
            exist
          </label>{/if}
        {#if job.addsOnly || preview.value?.removals.total}
          <label>
            <input type="checkbox" bind:checked={job.addsOnly} /> Only add: these files are not the whole list
          </label>
        {/if}
        {#if accepting.running}
          <Progress label="Saving…" />
        {:else if preview.loading}
          <Progress
            label={preview.progress?.label ?? 'Reading…'}
            done={preview.progress?.done}
            total={preview.progress?.total}
            oncancel={preview.cancel}
          />
        {/if}
      </div>
    {/if}
    <button type="button" onclick={onclose}>Close</button>
    {#if job.files.length > 0}
      <button type="button" class="primary" disabled={!job.isReady || accepting.running} onclick={accept}>
        {preview.value?.planChanges
          ? 'Open as what-if'
          : job.merges && !preview.value?.isOnlyUsage
            ? 'Merge'
            : 'Import'}
      </button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .choices {
    flex: 1 1 22rem;
    min-width: 0;
    display: grid;
    gap: var(--space-1);
    grid-template-columns: minmax(0, 1fr);
  }
  .row {
    flex-wrap: wrap;
  }
  label:not(.truncate) {
    white-space: normal;
  }
</style>
