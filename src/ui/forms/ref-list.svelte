<!-- @component A list of references, however long, with a picker that adds to it. -->
<script lang="ts">
  import type { Ref } from '../../model/entity';
  import { formatCount } from '../../model/wording';
  import type { SearchScope } from '../../worker/features/search';
  import { Query } from '../client';
  import EntityChip from '../kit/entity-chip.svelte';
  import { search } from '../kit/entity-search';
  import RefInput from './ref-input.svelte';
  import Removable from './removable.svelte';
  import ShowMore from './show-more.svelte';

  interface Props {
    label: string;
    scope: SearchScope;
    value: readonly Ref[];
    paths?: boolean;
    disabled?: boolean;
    /** Whether an item opens in the inspector when clicked. */
    linked?: boolean;
    onchange: (value: readonly Ref[]) => void;
  }

  const { label, scope, value, paths, disabled, linked, onchange }: Props = $props();
  const AT_FIRST = 24;
  let limit = $state(AT_FIRST);
  let filter = $state('');
  const names = new Query(() => value.length > 0 && search.names(value, filter, limit));
</script>

{#if value.length > AT_FIRST || filter}
  <input
    type="search"
    aria-label="Filter {label}"
    placeholder="Filter {formatCount(value.length)}"
    bind:value={filter}
  />
{/if}
{#if names.value}
  <div class="row">
    {#each names.value.items as item (typeof item === 'string' ? item : item.id)}
      {const { id, type, name } = $derived(
        typeof item === 'string' ? { id: undefined, type: 'path', name: item } : item,
      )}
      <Removable
        label="Remove {name} from {label}"
        onremove={disabled ? undefined : () => onchange(value.filter((ref) => ref !== (id ?? name)))}
      >
        <EntityChip {type} {name} id={linked ? id : undefined} />
      </Removable>
    {/each}
  </div>
  <ShowMore page={names.value} bind:limit />
{/if}
{#if !disabled}
  <RefInput
    label="Add to {label}"
    placeholder={paths ? 'Add an object or a cloud path…' : 'Add…'}
    scope={{ ...scope, except: [...(scope.except ?? []), ...value] }}
    {paths}
    onpick={(ref) => value.includes(ref) || onchange([...value, ref])}
  />
{/if}

<style>
  .row {
    gap: var(--space-1);
  }
</style>
