<!-- @component Principals by objects. A container's cell counts what is allowed inside it, and leads there. -->
<script lang="ts">
  import Chevron from '@lucide/svelte/icons/chevron-right';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { formatCount } from '../../model/wording';
  import type { SurveyText } from '../../analysis/access/survey';
  import { askHref } from '../ask/question-address';
  import { shortName } from '../ask/wording';
  import { Query } from '../client';
  import ShowMore from '../forms/show-more.svelte';
  import UnknownNotice from '../import/unknown-notice.svelte';
  import EmptyState from '../kit/empty-state.svelte';
  import EntityChip from '../kit/entity-chip.svelte';
  import Gradually from '../kit/gradually.svelte';
  import Waiting from '../what-if/waiting.svelte';
  import AnswerLink from './answer-link.svelte';
  import { access } from './api';
  import EntryName from './entry-name.svelte';
  import { surveyHref } from './survey-address';

  const { survey, people }: { survey: SurveyText; people: string } = $props();
  const ROWS = 40;
  const principalsAsked = $derived(`${survey.question.who} ${people}`);
  /** Other principals start again from the top. */
  let first = $derived((void principalsAsked, 0));
  let columns = $state(24);
  const table = new Query(() => access.grid(survey, people, { first, rows: ROWS, columns }));
  // An edit can leave fewer principals than come before this page.
  $effect(() => {
    if (table.value?.principals.items.length === 0) first = 0;
  });
</script>

<Waiting query={table} label="Filling the grid…" />
{#if table.value}
  {const { principals, entries } = $derived(table.value)}
  <UnknownNotice gaps={entries.gaps} />
  {#if entries.total > 0 && principals.total > 0}
    <div class="card">
      <table aria-label="Principals by objects">
        <thead>
          <tr>
            <th>Principal</th>{#each entries.items as entry (entry.object.id)}{const short = $derived(
                shortName(entry.object),
              )}<th scope="col" title="{entry.object.name}, {entry.caption}">
                <small class="truncate">
                  {entry.object.name.slice(0, -short.length) || entry.caption}
                </small><EntryName {entry} shown={short} />
              </th>{/each}
          </tr>
        </thead>
        <tbody>
          <Gradually items={principals.items.map((each, row) => ({ ...each, row, entries }))} perFrame={5}>
            {#snippet item({ id, type, name, written, row, entries })}
              <tr>
                <th scope="row">
                  {#if type === 'group' && written !== survey.question.who}
                    <a href={surveyHref({ who: written })} aria-label="Members of {name}">
                      <EntityChip {type} {name} /><Chevron />
                    </a>
                  {:else}<EntityChip {id} {type} {name} />{/if}
                </th>
                {#each entries.items as { object, total, inside, cells }, column (column)}
                  {const { allow, unknown, best, members } = $derived(cells[row]!)}
                  <td
                    class={{ none: allow + unknown === 0, unknown: unknown > 0 && allow === 0 }}
                    style:--share={allow / total}
                  >
                    {#if inside}
                      <a
                        href={surveyHref(inside)}
                        aria-label="{name}: {allow} of {total} in {object.name}{unknown > 0
                          ? `, ${unknown} unknown`
                          : ''}"
                      >
                        {allow > 0 || unknown === 0 ? allow : ''}{#if unknown > 0}{allow > 0
                            ? '+'
                            : ''}{unknown}?{/if}<small>/{total}</small>
                      </a>
                    {:else if best}<AnswerLink question={best.question} result={best.result} compact />{/if}
                    {#if members}
                      <a
                        class="members"
                        href={members.best
                          ? askHref(members.best.question)
                          : surveyHref({ ...inside, who: written })}
                      >
                        {members.best
                          ? `a member ${members.allow > 0 ? 'can' : 'may'}`
                          : `members ${members.allow}${members.unknown > 0 ? `+${members.unknown}?` : ''}/${total}`}
                      </a>
                    {/if}
                  </td>
                {/each}
              </tr>
            {/snippet}
          </Gradually>
        </tbody>
      </table>
    </div>
    <div class="row no-print">
      {#if principals.total > ROWS}
        <button class="small" disabled={first === 0} onclick={() => (first -= ROWS)}>Previous</button>
        <button class="small" disabled={first + ROWS >= principals.total} onclick={() => (first += ROWS)}>
          Next
        </button>
        <span class="muted">
          Principals {first + 1} to {first + principals.items.length} of {formatCount(principals.total)}
        </span>
      {/if}
      <span class="grow"></span>
      {#if entries.total > entries.items.length}<span class="muted">Columns:</span><ShowMore
          page={entries}
          bind:limit={columns}
        />{/if}
    </div>
    <small class="muted">
      {#if entries.items.some(({ inside }) => inside)}
        A container's cell counts the objects that are allowed, with ? for unknown.
      {/if}
      {#if principals.items.some(({ type }) => type === 'group')}
        A group's row is for someone who is in that group and no other, and says where its real members can do
        more.
      {/if}
    </small>
  {:else}
    <EmptyState
      icon={SearchX}
      title={principals.total === 0 ? 'No principal matches' : 'No object matches'}
    />
  {/if}
{/if}

<style>
  .card {
    position: relative;
    align-self: start;
    max-width: 100%;
    padding: 0;
    overflow: auto;
  }
  @media screen {
    .card {
      max-height: 72dvh;
    }
  }
  table {
    width: auto;
    border-collapse: separate;
    border-spacing: 0;
  }
  th {
    position: sticky;
    max-width: min(260px, 40cqw);
    padding-block: 0;
    background: var(--surface);
  }
  thead th {
    top: 0;
    z-index: 1;
    padding-block: 6px;
    vertical-align: bottom;
  }
  th:first-child {
    left: 0;
    z-index: 2;
    min-width: min(180px, 40cqw);
  }
  thead th:first-child {
    z-index: 3;
  }
  thead th:not(:first-child) {
    max-width: 170px;
    text-align: center;
  }
  thead small {
    display: block;
    font-size: 0.68rem;
    font-weight: 400;
  }
  th a {
    display: flex;
    align-items: center;
    text-decoration: none;
  }
  td {
    min-width: 72px;
    padding: 0;
    border-left: 1px solid var(--border);
    background: color-mix(in srgb, var(--allow-soft) calc(35% + var(--share) * 65%), var(--surface));
    text-align: center;
    print-color-adjust: exact;
  }
  td > a {
    display: block;
    padding-inline: var(--space-2);
    color: var(--allow);
    font-weight: 600;
    line-height: 32px;
    text-decoration: none;
    white-space: nowrap;
  }
  td:hover {
    box-shadow: 0 0 0 1px var(--accent) inset;
  }
  td small {
    color: var(--muted);
    font-weight: 400;
  }
  .unknown {
    background: var(--unknown-soft);
  }
  .unknown > a {
    color: var(--unknown);
  }
  .none {
    background: none;
  }
  .none > a,
  .none :global(.tag) {
    color: var(--muted);
    font-weight: 400;
  }
  td > a.members {
    color: var(--unknown);
    font-size: var(--text-sm);
    font-weight: 500;
    line-height: 24px;
  }
</style>
