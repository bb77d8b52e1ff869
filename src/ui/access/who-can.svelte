<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import type { SurveyText } from '../../worker/access/survey';
  import { Query } from '../client';
  import ShowMore from '../forms/show-more.svelte';
  import EmptyState from '../kit/empty-state.svelte';
  import EntityChip from '../kit/entity-chip.svelte';
  import Waiting from '../what-if/waiting.svelte';
  import AnswerLink from './answer-link.svelte';
  import { access } from './api';
  import How from './how.svelte';

  const { survey, people, anyWorkspace }: { survey: SurveyText; people: string; anyWorkspace: boolean } =
    $props();
  const limits = $state({ objects: 10, rows: {} as Record<number, number> });
  const found = new Query(() => access.whoCan(survey, people, limits));
</script>

<Waiting query={found} label="Finding who can…" />
{#each found.value?.items ?? [] as { object, caption, allowed, unknown, rows } (object.id)}
  <div class="card object" role="group" aria-label={object.name}>
    <div class="row heading">
      <h2><EntityChip {...object} id={object.type === 'path' ? undefined : object.id} /></h2>
      <span class="muted grow">{caption}</span>
      <span class={['tag', { allow: allowed > 0 }]}>
        {allowed > 0
          ? `${allowed.toLocaleString('en')} can`
          : unknown > 0
            ? 'Nobody certainly can'
            : people
              ? 'None of these can'
              : 'Nobody can'}
      </span>
      {#if unknown > 0}<span class="tag unknown">{unknown.toLocaleString('en')} unknown</span>{/if}
    </div>
    {#if rows.total > 0}
      <table>
        <thead><tr><th>Principal</th><th>Answer</th><th>How</th></tr></thead>
        <tbody>
          {#each rows.items as row (row.who.id)}
            <tr>
              <th scope="row"><EntityChip {...row.who} /></th>
              <td>
                <AnswerLink question={row.question} result={row.result} />
                {#if row.question.workspace && anyWorkspace}<small class="muted">
                    in {row.question.workspace}
                  </small>{/if}
              </td>
              <td><How {row} /></td>
            </tr>
          {/each}
        </tbody>
      </table>
      <ShowMore
        page={rows}
        bind:limit={() => rows.items.length, (limit) => (limits.rows[object.id] = limit)}
      />
    {/if}
  </div>
{:else}
  {#if found.value}<EmptyState icon={SearchX} title="No object matches">
      Nothing here has this action and passes the filters.
    </EmptyState>{/if}
{/each}
<ShowMore page={found.value} bind:limit={limits.objects} />

<style>
  .object {
    padding: var(--space-2) var(--space-3);
  }
  h2 {
    display: flex;
    min-width: 0;
  }
  table {
    table-layout: fixed;
  }
  thead th:not(:last-child) {
    width: 22%;
  }
  tbody :is(th, td) {
    padding-block: 2px;
  }
  tbody tr:last-child > * {
    border: 0;
  }
  @container view (max-width: 560px) {
    thead {
      display: none;
    }
    tr {
      display: flex;
      flex-wrap: wrap;
      justify-content: space-between;
      border-top: 1px solid var(--border);
    }
    tr > * {
      min-width: 0;
      border: 0;
    }
    td:last-child {
      width: 100%;
    }
  }
</style>
