<!-- @component Draws a long list, or brings it up to date, a few items in each frame, so that typing stays smooth. -->
<script lang="ts" generics="Item">
  import { untrack, type Snippet } from 'svelte';

  const { items, perFrame, item }: { items: readonly Item[]; perFrame: number; item: Snippet<[Item]> } =
    $props();
  let shown = $state.raw<readonly Item[]>([]);

  $effect.pre(() => {
    const wanted = items;
    let frame = 0;
    // Older items hold the places that are not reached yet, which keeps the scroll position.
    function advance(done: number): void {
      shown = [...wanted.slice(0, done), ...shown.slice(done, wanted.length)];
      if (done < wanted.length) frame = requestAnimationFrame(() => advance(done + perFrame));
    }
    untrack(() => advance(perFrame));
    return () => cancelAnimationFrame(frame);
  });
</script>

{#each shown as each, at (at)}{@render item(each)}{/each}
