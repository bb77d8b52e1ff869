<!-- @component A list that draws only the rows in view. It is as tall as its rows, up to `maxHeight`. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import { Virtualizer } from 'virtua/svelte';

  interface Props {
    label: string;
    items: readonly Item[];
    row: Snippet<[item: Item, index: number]>;
    key?: (item: Item, index: number) => string | number;
    maxHeight?: string;
  }

  const { label, items, row, key, maxHeight = '60vh' }: Props = $props();
  /** A list this short costs nothing to draw whole, and then prints and can be searched by the browser. */
  const SHORT = 60;
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="list" role="list" aria-label={label} tabindex="0" style:--max-height={maxHeight}>
  {#if items.length <= SHORT}
    {#each items as item, index (key?.(item, index) ?? index)}
      <div role="listitem">{@render row(item, index)}</div>
    {/each}
  {:else}
    <Virtualizer data={items} getKey={key}>
      {#snippet children(item, index)}
        <div role="listitem" aria-posinset={index + 1} aria-setsize={items.length}>
          {@render row(item, index)}
        </div>
      {/snippet}
    </Virtualizer>
  {/if}
</div>

<style>
  @media screen {
    .list {
      max-height: var(--max-height);
      overflow-y: auto;
      overflow-anchor: none;
    }
  }
</style>
