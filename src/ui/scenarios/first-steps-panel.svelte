<script lang="ts">
  import { app } from '../client';
  import { address } from '../shell/address.svelte';
  import Lazy from '../shell/lazy.svelte';
</script>

{#if app.settled && address.view === 'ask'}<Lazy load={() => import('./first-steps.svelte')} />{/if}
