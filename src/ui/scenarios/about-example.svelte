<!-- @component What an example is about and what to try in it, until it is put away. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { app, feature, Query } from '../client';
  import { Preference } from '../shell/preference.svelte';

  const api = feature<typeof import('../../worker/features/first-steps')>('first-steps');
  const description = new Query(() => api.description());
  const introduced = new Preference('introduced');
</script>

{#if description.value && introduced.value !== app.scenarioId}
  <section class="banner no-print" aria-label="About this example">
    <p class="grow">{description.value}</p>
    <button
      class="ghost small icon"
      aria-label="Hide the introduction"
      onclick={() => introduced.set(app.scenarioId)}
    >
      <X />
    </button>
  </section>
{/if}

<style>
  section {
    align-items: start;
    padding: var(--space-2) var(--space-2) var(--space-2) var(--gutter);
  }
</style>
