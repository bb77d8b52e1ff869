<!-- @component Loads a component on demand, and contains its failure so that the rest of the page works on. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import EmptyState from '../kit/empty-state.svelte';
  import { messageOf } from '../kit/toasts.svelte';

  const { load }: { load: () => Promise<{ default: Component }> } = $props();
</script>

{#snippet problem(error: unknown, retry: () => void)}
  <EmptyState title="This part of Grantlab could not be shown">
    {messageOf(error)}
    {#snippet actions()}<button onclick={retry}>Try again</button>{/snippet}
  </EmptyState>
{/snippet}

{#await load() then { default: Loaded }}
  <svelte:boundary failed={problem} onerror={(error) => reportError(error)}><Loaded /></svelte:boundary>
{:catch error}
  {@render problem(error, () => location.reload())}
{/await}
