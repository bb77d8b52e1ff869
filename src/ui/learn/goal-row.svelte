<!-- @component One goal: whether it is met, in a shape and in words, and below it whatever explains that. -->
<script lang="ts">
  import Open from '@lucide/svelte/icons/circle';
  import Met from '@lucide/svelte/icons/circle-check';
  import type { Snippet } from 'svelte';
  import Prose from './prose.svelte';

  interface Props {
    text: string;
    met: boolean;
    id?: string;
    aside?: Snippet;
    children?: Snippet;
  }

  const { text, met, id, aside, children }: Props = $props();
</script>

<li class={{ met }}>
  <span class="mark">
    {#if met}<Met />{:else}<Open />{/if}<span class="sr-only">{met ? 'Met:' : 'Not met:'}</span>
  </span>
  <span class="text" {id}><Prose {text} /></span>
  <span class="aside">{@render aside?.()}</span>
  <div class="more stack">{@render children?.()}</div>
</li>

<style>
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    column-gap: var(--space-2);
    padding-block: var(--space-1);
  }
  .mark {
    color: var(--muted);
  }
  .met .mark {
    color: var(--allow);
  }
  .text {
    font-weight: 500;
  }
  .more {
    --gap: var(--space-1);
    grid-column: 2 / -1;
  }
</style>
