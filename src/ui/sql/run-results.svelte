<script lang="ts">
  import { hasFailed } from '../../sql/run/outcome';
  import { counted, formatCount } from '../../model/wording';
  import { app, history } from '../client';
  import { attempt } from '../kit/toasts.svelte';
  import type { ConsoleRun } from './console.svelte';
  import OutcomeItem from './outcome-item.svelte';
  import Paged from './paged.svelte';

  const { run, onlocate }: { run: ConsoleRun | undefined; onlocate?: (offset: number) => void } = $props();
  let onlyFailed = $state(false);
  const outcomes = $derived(run?.outcomes ?? []);
  const failed = $derived(outcomes.filter(hasFailed));
  const changed = $derived(outcomes.filter((outcome) => outcome.changed).length);
  const canFilter = $derived(failed.length > 0 && outcomes.length > 5);
  const lastChange = $derived(outcomes.findLast((outcome) => outcome.changed)?.from ?? -1);
  const isOld = $derived(app.revision !== run?.revision);
  const undone = $derived(run?.undoLabel !== undefined && app.redoLabel === run.undoLabel);
  const summary = $derived.by(() => {
    if (outcomes.length === 0) return 'There is no statement to run.';
    const ran = counted(outcomes.length, 'statement');
    const effect =
      changed === 0
        ? 'nothing changed'
        : `${formatCount(changed)} changed the ${run?.isInDraft ? 'draft' : 'scenario'}`;
    const since = undone ? ' (undone)' : isOld ? '. There have been changes since' : '';
    return `${ran} as ${run?.who}:  ${failed.length > 0 ? `${formatCount(failed.length)} failed, ` : ''}${effect}${since}.`;
  });
</script>

<div class={['row', { 'sr-only': !run }]}>
  {#if run}<h2>Results</h2>{/if}
  <p class="muted grow" role="status">{run ? summary : ''}</p>
  {#if canFilter}
    <label class="row"><input type="checkbox" bind:checked={onlyFailed} /> Only those that failed</label>
  {/if}
  {#if run?.undoLabel !== undefined && app.undoLabel === run.undoLabel && !undone}
    <button class="small" onclick={() => attempt(() => history.undo())}>Undo this run</button>
  {/if}
</div>
{#key run}
  <Paged items={canFilter && onlyFailed ? failed : outcomes} size={30} what="statements">
    {#snippet children(page)}
      {#if page.length > 0}
        <ol class="plain-list stack" aria-label="Results" style:--gap="var(--space-2)">
          {#each page as outcome (outcome.from)}
            <OutcomeItem {outcome} {onlocate} outdated={outcome.from <= lastChange || isOld} />
          {/each}
        </ol>
      {/if}
    {/snippet}
  </Paged>
{/key}
