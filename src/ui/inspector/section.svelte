<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatCount } from '../../model/wording';

  interface Props {
    title: string;
    count?: number;
    tools?: Snippet;
    children: Snippet;
  }

  const { title, count, tools, children }: Props = $props();
</script>

<section class="stack">
  <div class="row">
    <h3 class="eyebrow grow">{title}{count ? ` · ${formatCount(count)}` : ''}</h3>
    {@render tools?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    --gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
    border-top: 1px solid var(--border);
  }
  .row {
    gap: var(--space-1);
  }
</style>
