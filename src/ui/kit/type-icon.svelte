<script lang="ts" module>
  // The fifty icons wait until the first answer is on screen. Until then each keeps its place.
  let icons = $state.raw<typeof import('./type-icons')>();
</script>

<script lang="ts">
  import { app } from '../client/app.svelte';

  const { type }: { type: string } = $props();
  const look = $derived(icons?.lookOf(type));

  $effect(() => {
    if (!icons && app.settled) void import('./type-icons').then((loaded) => (icons = loaded));
  });
</script>

{#if look}<look.icon color={look.colour} />{:else}<svg class="lucide" aria-hidden="true"></svg>{/if}
