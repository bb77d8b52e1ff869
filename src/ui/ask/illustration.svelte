<!-- @component Made-up rows of a filtered or masked read, beside those of another reader. -->
<script lang="ts">
  import type { QuestionText } from '../../model/question';
  import { counted } from '../../model/wording';
  import { feature, Query } from '../client';

  const { question }: { question: QuestionText } = $props();
  const api = feature<typeof import('../../worker/features/illustration')>('illustration');
  const shown = new Query(() => api.rows(question));
</script>

{#each shown.value ?? [] as { table, columns, moreMasked, readings }, index (index)}
  <figure class="stack" aria-label="Illustration">
    <figcaption class="muted">
      <span class="tag accent">Illustration</span>
      Made-up rows of <code><bdi>{table}</bdi></code>. The real functions decide which rows go and what a mask
      shows.{moreMasked > 0 ? ` Not shown: ${counted(moreMasked, 'more masked column')}.` : ''}
    </figcaption>
    <div class="sides">
      {#each readings as { reader, rows }, side (side)}
        <table>
          <caption>
            {#if reader}As <bdi>{reader}</bdi> gets them{:else}As they are stored{/if}
          </caption>
          <thead>
            <tr>
              <th scope="col">Row</th>
              {#each columns as column (column)}<th scope="col"><bdi>{column}</bdi></th>{/each}
            </tr>
          </thead>
          <tbody>
            {#each rows as cells, at (at)}
              <tr class={{ gone: !cells }}>
                <th scope="row">{at + 1}</th>
                {#each cells ?? [] as cell, place (place)}
                  {#if 'value' in cell}<td class="value">{cell.value}</td>
                  {:else}<td>
                      <span class="tag unknown">{cell.hidden === 'masked' ? 'masked' : 'may be masked'}</span>
                    </td>{/if}
                {:else}<td colspan={columns.length}>filtered out</td>{/each}
              </tr>
            {/each}
          </tbody>
        </table>
      {/each}
    </div>
  </figure>
{/each}

<style>
  figure {
    --gap: var(--space-2);
    margin: 0;
    padding: var(--space-3);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius);
  }
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(24em, 100%), 1fr));
    align-items: start;
    gap: var(--space-3) var(--space-5);
  }
  caption {
    padding-inline: var(--space-2);
    font-weight: 600;
    text-align: start;
  }
  td,
  th {
    height: 29px;
    padding-block: 2px;
    overflow-wrap: anywhere;
  }
  /* One line each, so that the rows of both sides stay level. */
  .value {
    max-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  th:first-child {
    width: 4em;
    color: var(--muted);
  }
  .gone {
    color: var(--muted);
    font-style: italic;
    background: var(--sunken);
  }
</style>
