<!-- @component The difference in access between two versions: call-outs, then grouped lines that drill down. -->
<script lang="ts">
  import Equal from '@lucide/svelte/icons/equal';
  import type { DiffFilterText } from '../../analysis/diff/filter';
  import type { Pair } from '../../worker/what-if/compared';
  import QuestionField from '../ask/question-field.svelte';
  import { Query } from '../client';
  import ShowMore from '../forms/show-more.svelte';
  import EmptyState from '../kit/empty-state.svelte';
  import { KINDS, whatIf } from './api';
  import CallOuts from './call-outs.svelte';
  import CsvButton from './csv-button.svelte';
  import DifferenceLine from './difference-line.svelte';
  import Waiting from './waiting.svelte';

  const { pair }: { pair: Pair } = $props();
  const FIELDS = [
    { field: 'who', word: 'Only', label: 'Only this principal', placeholder: 'any principal' },
    { field: 'action', label: 'Only this action', placeholder: 'any action' },
    { field: 'object', label: 'Only this object', placeholder: 'any object' },
  ] as const;
  let filter = $state.raw<DiffFilterText>({});
  let limit = $state(50);
  const comparing = $derived({ pair, filter });
  const difference = new Query(() => whatIf.difference(comparing, limit));
  const narrowed = $derived(Object.values(filter).some(Boolean));
  /** The pickers offer the names of the open scenario. */
  const canNarrow = $derived(!('arrival' in pair) && (narrowed || Boolean(difference.value?.lines.total)));
</script>

<div class="stack">
  <Waiting query={difference} label="Comparing access…" />
  {#if difference.value}<CallOuts {pair} />{/if}
  <div class="row">
    {#each ['lost', 'gained', 'uncertain'] as const as kind (kind)}
      {const count = $derived(difference.value?.answers[kind])}
      {#if count}<span class="tag {KINDS[kind].tone}">
          {count.toLocaleString('en')}
          {count === 1 ? 'answer' : 'answers'}
          {kind}
        </span>{/if}
    {/each}
    <span class="grow"></span>
    {#each canNarrow ? FIELDS : [] as each (each.field)}
      <QuestionField
        {...each}
        question={{}}
        value={filter[each.field]}
        cleared={{}}
        onchange={(change) => (filter = { ...filter, [each.field]: change[each.field] })}
      />
    {/each}
    {#if difference.value?.lines.total}<CsvButton
        fileName="access-difference.csv"
        write={() => whatIf.csv(comparing)}
      />{/if}
  </div>
  {#if difference.value}
    {const { lines, otherChanges, severalWorkspaces } = $derived(difference.value)}
    {#if lines.total > 0}
      <ul class="card plain-list lines" aria-label="Access gained and lost">
        {#each lines.items as line (`${line.index} ${line.kind} ${line.scope.id}`)}
          <DifferenceLine {comparing} {line} showWorkspace={severalWorkspaces} />
        {/each}
      </ul>
      <ShowMore page={lines} bind:limit />
    {/if}
    {#if otherChanges.total > 0}
      <section class="notice unknown" aria-label="Other differences">
        <strong>Differences that a yes or no does not show</strong>
        <ul>
          {#each otherChanges.items as sentence, index (index)}<li>{sentence}</li>{/each}
        </ul>
        <ShowMore page={otherChanges} bind:limit />
      </section>
    {:else if lines.total === 0}
      <EmptyState
        icon={Equal}
        title={narrowed ? 'No difference within this filter' : 'No difference in access'}
      />
    {/if}
    <small class="muted">
      Every action that needs no argument is asked, in every workspace, without compute (<code>via</code>).
    </small>
  {/if}
</div>

<style>
  .lines {
    padding: 0;
  }
</style>
