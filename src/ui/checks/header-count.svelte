<!-- @component In red, what `grantlab check` would fail. With none of that, the findings. -->
<script lang="ts">
  import CircleX from '@lucide/svelte/icons/circle-x';
  import { counted } from '../../model/wording';
  import { feature, Query } from '../client';
  import { findings } from '../findings/api';
  import { checks } from './api';
  import { counts } from './counts.svelte';

  const MOST_SHOWN = 999;
  const tally = new Query(() => checks.tally());
  const found = new Query(() => findings.count());
  const groundwork = feature<typeof import('../../worker/features/groundwork')>('groundwork');
  new Query(() => !found.loading && groundwork.lay());
  $effect(() => {
    counts.findings = found.isSlow ? undefined : found.value;
  });
  const failing = $derived(tally.value?.failing ?? 0);
  const total = $derived(failing || (found.value ?? 0));
  const label = $derived(
    [failing && `${failing} failing`, found.value && counted(found.value, 'finding')]
      .filter(Boolean)
      .join(', '),
  );
</script>

{#if total > 0}
  <span class={['tag', failing && 'deny']} role="img" aria-label={label} title={label}>
    {#if failing}<CircleX size={12} />{/if}{Math.min(total, MOST_SHOWN)}{total > MOST_SHOWN ? '+' : ''}
  </span>
{/if}
<!-- Without this, no number would read as an all-clear, and the last one as the present one. -->
{#if tally.isSlow || found.isSlow}
  <span class="counting" role="img" aria-label="still counting" title="Still counting">…</span>
{/if}

<style>
  /* It takes no room and comes a little late, so that the header keeps still on a small edit. */
  .counting {
    position: absolute;
    left: calc(100% - 8px);
    animation: late 0.3s step-end;
  }
  @keyframes late {
    from {
      opacity: 0;
    }
  }
  @media (max-width: 599px) {
    .counting {
      left: 100%;
    }
  }
</style>
