<!-- @component The list under a type-ahead field. Focus stays in the field, which handles the keys. -->
<script lang="ts" generics="Value">
  import { floatBeside } from './float';
  import type { Option } from './option';
  import TypeIcon from './type-icon.svelte';

  interface Props {
    id: string;
    label: string;
    options: readonly Option<Value>[];
    active: number;
    /** Makes it float beside this field. */
    anchor?: HTMLElement;
    onpick: (option: Option<Value>) => void;
  }

  const { id, label, options, active, anchor, onpick }: Props = $props();
</script>

<div
  {id}
  class={{ popup: anchor }}
  popover={anchor && 'manual'}
  role="listbox"
  aria-label={label}
  tabindex="-1"
  onmousedown={(event) => event.preventDefault()}
  {@attach floatBeside(anchor)}
>
  {#each options as item, index (index)}
    <!-- svelte-ignore a11y_click_events_have_key_events -->
    <div
      id="{id}-{index}"
      role="option"
      tabindex="-1"
      aria-selected={index === active}
      onclick={(event) => {
        // Inside a <label> the click would go on to the field and open the list again.
        event.preventDefault();
        onpick(item);
      }}
      {@attach (row) => {
        if (index === active) row.scrollIntoView({ block: 'nearest' });
      }}
    >
      {#if item.type}<TypeIcon type={item.type} />{:else if item.icon}<item.icon color="var(--muted)" />{/if}
      <bdi class="truncate">{item.label}</bdi>
      {#if item.detail}<small class="muted truncate">{item.detail}</small>{/if}
    </div>
  {:else}
    <div role="option" aria-selected="false" aria-disabled="true" class="muted">No match</div>
  {/each}
</div>

<style>
  .popup {
    max-width: min(640px, 100vw - 16px);
  }
  [role='option'] {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--control);
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    cursor: pointer;
  }
  [role='option']:hover {
    background: var(--sunken);
  }
  [role='option'][aria-selected='true'] {
    background: var(--accent-soft);
  }
  small {
    flex-shrink: 100;
    max-width: 320px;
    margin-inline-start: auto;
    padding-inline-start: var(--space-3);
  }
</style>
