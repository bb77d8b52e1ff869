<!-- @component One guardrail or check in a list: how it stands, what it says, and its two buttons. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash';
  import type { Snippet } from 'svelte';
  import type { Result } from '../../model/entity';
  import VerdictBadge from '../kit/verdict-badge.svelte';

  interface Props {
    noun: string;
    verdict: Result;
    label: string;
    /** The id of the element that names it. */
    namedBy: string;
    onedit: () => unknown;
    onremove: () => unknown;
    children: Snippet;
    /** Takes the row's whole width. */
    below?: Snippet;
  }

  const { noun, verdict, label, namedBy, onedit, onremove, children, below }: Props = $props();
</script>

<li>
  <div class="head">
    <VerdictBadge {verdict} {label} />
    <div class="grow">{@render children()}</div>
    <button
      class="ghost icon no-print"
      aria-label="Edit the {noun}"
      aria-describedby={namedBy}
      title="Edit"
      onclick={onedit}
    >
      <Pencil />
    </button>
    <button
      class="ghost icon no-print"
      aria-label="Delete the {noun}"
      aria-describedby={namedBy}
      title="Delete"
      onclick={onremove}
    >
      <Trash />
    </button>
  </div>
  {@render below?.()}
</li>

<style>
  li {
    padding: 10px var(--space-3);
    overflow-wrap: anywhere;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--border);
  }
  .head {
    display: flex;
    align-items: start;
    gap: var(--space-1);
  }
  .head > :global(.tag) {
    width: 7.2em;
    margin-inline-end: var(--space-2);
  }
  @container view (max-width: 480px) {
    .head {
      flex-wrap: wrap;
      align-items: center;
    }
    .head > :global(.tag) {
      width: auto;
      margin-inline-end: auto;
    }
    .grow {
      order: 1;
      flex-basis: 100%;
    }
  }
</style>
