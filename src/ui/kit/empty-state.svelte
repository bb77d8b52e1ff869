<!-- @component Says why there is nothing here and, through `actions`, what to do next. -->
<script lang="ts">
  import type { Component, Snippet } from 'svelte';

  interface Props {
    title: string;
    icon?: Component;
    children?: Snippet;
    actions?: Snippet;
  }

  const { title, icon: Icon, children, actions }: Props = $props();
</script>

<div class="empty">
  {#if Icon}<span class="mark"><Icon /></span>{/if}
  <strong>{title}</strong>
  {#if children}<div class="muted">{@render children()}</div>{/if}
  {#if actions}<div class="row">{@render actions()}</div>{/if}
</div>

<style>
  .empty {
    display: grid;
    justify-items: center;
    gap: var(--space-2);
    max-width: 480px;
    margin-inline: auto;
    padding: var(--space-6) var(--space-4);
    text-align: center;
    overflow-wrap: anywhere;
  }
  .mark {
    display: flex;
    padding: 10px;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
    font-size: var(--text-xl);
  }
  strong {
    font-size: var(--text-lg);
  }
  .row {
    justify-content: center;
    margin-top: var(--space-2);
  }
</style>
