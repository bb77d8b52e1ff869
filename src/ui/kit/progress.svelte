<!-- @component Work under way. Without a `total` the bar only shows that it is running. -->
<script lang="ts">
  interface Props {
    label: string;
    done?: number;
    total?: number;
    oncancel?: () => void;
  }

  const { label, done = 0, total, oncancel }: Props = $props();
</script>

<div class="row">
  <span class="muted" role="status">{label}</span>
  {#if total}
    <progress class="grow" aria-label={label} value={done} max={total}></progress>
  {:else}
    <progress class="grow" aria-label={label}></progress>
  {/if}
  {#if oncancel}<button type="button" class="small" onclick={oncancel}>Cancel</button>{/if}
</div>
