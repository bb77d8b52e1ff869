<script lang="ts">
  import { EXAMPLES } from '../../lessons/examples';
  import { app } from '../client';
  import { address } from '../shell/address.svelte';
  import Lazy from '../shell/lazy.svelte';
  import Welcome from './welcome.svelte';
</script>

{#if address.view === 'ask'}
  {#if app.scenarioName === EXAMPLES[0]?.name}
    <Welcome />
  {:else if EXAMPLES.some(({ name }) => name === app.scenarioName)}
    <Lazy load={() => import('./about-example.svelte')} />
  {:else if app.settled}
    <Lazy load={() => import('./first-steps.svelte')} />
  {/if}
{/if}
