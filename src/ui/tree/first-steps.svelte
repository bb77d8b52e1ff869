<!-- @component Guides a nearly empty scenario towards its first question. -->
<script lang="ts">
  import Done from '@lucide/svelte/icons/circle-check';
  import X from '@lucide/svelte/icons/x';
  import { aLabel } from '../../model/types';
  import { app, feature, Query } from '../client';
  import { openCreate } from '../forms/open';
  import TypeIcon from '../kit/type-icon.svelte';
  import { openLibrary } from '../scenarios/actions';
  import { Preference } from '../shell/preference.svelte';

  const api = feature<typeof import('../../worker/features/tree')>('tree');
  const steps = new Query(() => api.firstSteps());
  const next = $derived(steps.value?.find(({ done }) => !done));
  /** The scenario that was last seen empty. One that arrives with content needs no guide. */
  const guided = new Preference('guided');

  $effect(() => {
    if (steps.value?.every(({ done }) => !done)) guided.set(app.scenarioId);
  });
</script>

{#if next && guided.value === app.scenarioId}
  <section class="stack" aria-label="First steps">
    <div class="row">
      <strong class="grow">Build a sandbox</strong>
      <button class="ghost small icon" aria-label="Hide the first steps" onclick={() => guided.set('')}>
        <X />
      </button>
    </div>
    {#each steps.value ?? [] as step (step.type)}
      <button
        class={['ghost', { next: step === next, muted: step.done }]}
        onclick={() => openCreate({ types: [step.type] })}
      >
        {#if step.done}<Done color="var(--allow)" />{:else}<TypeIcon type={step.type} />{/if}
        Add {aLabel(step.type)}{#if step.done}<span class="sr-only">(done)</span>{/if}
      </button>
    {/each}
    <small class="muted">
      Or <button class="link" onclick={() => openLibrary('examples')}>open an example</button>, or drop a file
      here.
    </small>
  </section>
{/if}

<style>
  section {
    --gap: 2px;
    margin: var(--space-2);
    padding: var(--space-2) var(--space-3) var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--bg);
  }
  section > button {
    position: relative;
    justify-content: start;
    gap: var(--space-2);
    font-weight: 400;
  }
  section > button.ghost.next {
    border-color: var(--accent);
    font-weight: 600;
  }
  small {
    padding-top: var(--space-1);
  }
</style>
