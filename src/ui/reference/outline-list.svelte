<!-- @component A requirement as a nested list. Long parts that apply only sometimes start folded. -->
<script lang="ts">
  import type { Outline } from '../../rules/outline';
  import { entryHref } from './api';
  import OutlineList from './outline-list.svelte';

  const { outline }: { outline: readonly Outline[] } = $props();
</script>

<ul>
  {#each outline as { text, rule, parts }, at (at)}
    <li>
      {#if !parts}
        {#if rule}<a href={entryHref(`rule:${rule}`)}>{text}</a>{:else}{text}{/if}
      {:else if /^(?:if|unless|otherwise)\b/.test(text)}
        <details open={parts.every((part) => !part.parts)}>
          <summary>{text}</summary><OutlineList outline={parts} />
        </details>
      {:else}
        <span class="muted">{text}</span>
        <OutlineList outline={parts} />
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    padding-inline-start: var(--space-4);
    border-inline-start: 1px solid var(--border);
    list-style: none;
    line-height: 24px;
  }
  summary {
    color: var(--muted);
    font-weight: 400;
  }
</style>
