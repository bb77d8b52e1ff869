<!-- @component How a step came out, as a shape. -->
<script lang="ts">
  import Swap from '@lucide/svelte/icons/arrow-right-left';
  import Check from '@lucide/svelte/icons/check';
  import Minus from '@lucide/svelte/icons/minus';
  import X from '@lucide/svelte/icons/x';
  import type { Mark } from './wording';

  const { mark }: { mark: Mark } = $props();
  const Icon = $derived({ allow: Check, deny: X, unknown: undefined, handOver: Swap, caveat: Minus }[mark]);
</script>

<span class={mark} aria-hidden="true">
  {#if Icon}<Icon strokeWidth={3} />{:else}?{/if}
</span>

<style>
  span {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 20px;
    height: 20px;
    border-radius: 50%;
    background: var(--sunken);
    color: var(--muted);
    font-size: 11px;
    font-weight: 800;
    line-height: 1;
    print-color-adjust: exact;
  }
  .allow {
    background: var(--allow-soft);
    color: var(--allow);
  }
  .deny {
    border-radius: 5px;
    background: var(--deny);
    color: var(--surface);
  }
  .unknown {
    background: var(--unknown);
    color: var(--surface);
  }
  .handOver {
    background: var(--principal);
    color: var(--surface);
    font-size: 10px;
  }
</style>
