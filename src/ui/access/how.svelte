<!-- @component How one answer comes about, and what limits it. -->
<script lang="ts">
  import type { AnswerRow } from '../../worker/access/answer-row';
  import RouteChain from '../ask/route-chain.svelte';

  const { row }: { row: AnswerRow } = $props();
</script>

{#if row.route}
  {const through = $derived(row.route.through.slice(1))}
  {#if through.length === 0}<span class="muted">directly:</span>{/if}
  <RouteChain route={{ ...row.route, through }} />
{:else}<span class="muted">{row.how}</span>{/if}
{#if row.otherRoutes > 0}<span class="tag">
    +{row.otherRoutes}
    {row.otherRoutes === 1 ? 'route' : 'routes'}
  </span>{/if}
{#each row.limits as limit (limit)}{' '}<span class="tag unknown">{limit}</span>{/each}
