<script lang="ts">
  import type { StillUnknown } from '../../formats/imports/summary';

  const { kinds }: { kinds: readonly StillUnknown[] } = $props();
</script>

<ul class="plain-list">
  {#each kinds as { what, advice } (advice)}
    <li><strong>{what}.</strong> {advice}</li>
  {/each}
</ul>

<style>
  li {
    padding-block: var(--space-1);
    overflow-wrap: anywhere;
  }
  strong {
    font-weight: 600;
  }
</style>
