<script lang="ts">
  import type { Waiver } from '../../model/entity';
  import type { GuardrailRow } from '../../worker/features/guardrails';
  import Fold from '../kit/fold.svelte';
  import { toastWithUndo } from '../forms/api';
  import Removable from '../forms/removable.svelte';
  import { guardrails, openGuardrail } from './api';
  import CauseList from './cause-list.svelte';
  import ResultRow from './result-row.svelte';
  import { besideBadge, STATUSES } from './statuses';

  const { row }: { row: GuardrailRow } = $props();
  const summary = $derived(besideBadge(row.summary));
  const id = $props.id();

  async function remove(): Promise<void> {
    if ((await guardrails.remove(row.id)).ok) toastWithUndo('Deleted the guardrail.');
  }

  async function endWaiver(waiver: Waiver): Promise<void> {
    if ((await guardrails.setWaiver(row.id, waiver, false)).ok) toastWithUndo('Removed the waiver.');
  }
</script>

<ResultRow
  noun="guardrail"
  {...STATUSES[row.status]}
  namedBy={id}
  onedit={() => openGuardrail([row.form], row.id)}
  onremove={remove}
>
  <h3 {id}><bdi>{row.form.name || row.text}</bdi></h3>
  {#if row.form.name}<p class="muted">{row.text}.</p>{/if}
  {#each row.waivers as { waiver, text, hasEnded }, index (index)}
    <p>
      <Removable label="Remove the waiver for {text}" onremove={() => endWaiver(waiver)}>
        {hasEnded ? 'Waiver ended' : 'Waived'}: {text}
      </Removable>
      {#if waiver.note}<small class="muted">{waiver.note}</small>{/if}
    </p>
  {/each}
  {#if summary && !row.hasBreaches}<p>{summary}</p>{/if}
  {#snippet below()}
    {#if row.hasBreaches}<div class="causes"><Fold label={summary}><CauseList id={row.id} /></Fold></div>{/if}
  {/snippet}
</ResultRow>

<style>
  h3 {
    font-size: inherit;
  }
  .causes :global(> details > summary) {
    margin-inline-start: calc(7.2 * var(--text-sm) + var(--space-3));
  }
  @container view (max-width: 480px) {
    .causes :global(> details > summary) {
      margin-inline-start: 0;
    }
  }
</style>
