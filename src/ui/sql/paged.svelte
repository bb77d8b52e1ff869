<!-- @component Draws the start of a long list, and more on request. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import { formatCount } from '../../model/wording';

  interface Props {
    items: readonly Item[];
    size: number;
    what: string;
    children: Snippet<[page: readonly Item[]]>;
  }

  const { items, size, what, children }: Props = $props();
  let pages = $state(1);
  const shown = $derived(items.slice(0, pages * size));
</script>

{@render children(shown)}
{#if shown.length < items.length}
  <div class="row">
    <span class="muted">
      {formatCount(shown.length)} of {formatCount(items.length)}
      {what}
    </span>
    <button class="small" onclick={() => (pages *= 2)}>Show more {what}</button>
  </div>
{/if}
