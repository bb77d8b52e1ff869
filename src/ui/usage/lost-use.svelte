<!-- @component What a change takes that was in use: who, how often and when last. It shows nothing without usage. -->
<script lang="ts">
  import type { Pair } from '../../worker/what-if/compared';
  import { app, Query } from '../client';
  import ShowMore from '../forms/show-more.svelte';
  import { openDecisions } from '../what-if/api';
  import Waiting from '../what-if/waiting.svelte';
  import { usage } from './api';

  /** `loses` is whether anything at all is lost. Otherwise there is no need to say that it was not in use. */
  const { pair, loses = true }: { pair: Pair; loses?: boolean } = $props();
  let limit = $state(4);
  const found = new Query(() => app.hasUsage && usage.lost(pair, limit));
</script>

{#if app.hasUsage}<Waiting query={found} label="Replaying usage…">
    {#if found.value?.losses.total}
      {const { verdict, basis, losses } = $derived(found.value)}
      <section class="notice deny" aria-label="Lost and in use">
        <strong>{verdict}</strong>
        <ul>
          {#each losses.items as { text, question }, at (at)}
            <li>
              {text}
              {#if question}<button
                  class="link no-print"
                  onclick={() => openDecisions({ pair, filter: {} }, question)}
                >
                  Steps
                </button>{/if}
            </li>
          {/each}
        </ul>
        <ShowMore page={losses} bind:limit />
        <small>{basis}</small>
      </section>
    {:else if found.value && loses}
      <p class="notice">{found.value.verdict} <small>{found.value.basis}</small></p>
    {/if}
  </Waiting>
{/if}

<style>
  section {
    overflow-wrap: anywhere;
  }
  li {
    margin-top: 2px;
  }
</style>
