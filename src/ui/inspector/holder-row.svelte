<!-- @component An entity beside the rights or roles that tie it to the inspected one. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Named } from '../../worker/browse/named';
  import EntityChip from '../kit/entity-chip.svelte';

  const { entity, children }: { entity: Named; children: Snippet } = $props();
</script>

<div class="holder" role="group" aria-label={entity.name}>
  <EntityChip id={entity.id} type={entity.type} name={entity.name} />
  <div class="row">{@render children()}</div>
</div>

<style>
  .holder {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    justify-content: space-between;
    gap: 2px var(--space-2);
    margin-inline-start: calc(-1 * var(--space-1));
  }
  .holder + :global(.holder) {
    padding-top: var(--space-2);
    border-top: 1px dashed var(--border);
  }
  .row {
    flex: auto;
    justify-content: end;
    gap: var(--space-1);
  }
</style>
