<!-- @component A type-ahead field. It shows `text`, the label of the current choice, until the user types. -->
<script lang="ts" generics="Value">
  import X from '@lucide/svelte/icons/x';
  import type { Option, OptionSource } from './option';
  import OptionList from './option-list.svelte';
  import TypeIcon from './type-icon.svelte';
  import { Typeahead } from './typeahead.svelte';

  interface Props {
    label: string;
    options: OptionSource<Value>;
    text?: string;
    /** The entity type of the current choice, for its icon. */
    type?: string;
    placeholder?: string;
    /** As wide as its text, to sit in a sentence. */
    inline?: boolean;
    invalid?: boolean;
    disabled?: boolean;
    onpick: (value: Value, option: Option<Value>) => void;
    /** Makes the choice optional. */
    onclear?: () => void;
  }

  const {
    label,
    options,
    text = '',
    type,
    placeholder,
    inline,
    invalid,
    disabled,
    onpick,
    onclear,
  }: Props = $props();
  const id = $props.id();
  const list = new Typeahead<Value>();
  let input = $state<HTMLInputElement>();
  let typed = $state<string>();
  let open = $state(false);
  const expanded = $derived(open && list.options !== undefined);

  function show(): void {
    if (!open) list.options = undefined;
    open = true;
    list.search(options, typed ?? '', typed === undefined ? text : undefined);
  }

  function close(): void {
    open = false;
    typed = undefined;
  }

  function pick(option: Option<Value> | undefined): void {
    if (!option) return;
    close();
    onpick(option.value, option);
  }

  function leave(): void {
    if (typed === '' && text) onclear?.();
    close();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!open) {
      if (event.key !== 'ArrowDown') return;
      event.preventDefault();
      show();
    } else if (event.key === 'Escape') {
      event.preventDefault();
      event.stopPropagation();
      close();
    } else if (event.key === 'Enter') {
      event.preventDefault();
      if (typed === '' && text && onclear) leave();
      else void list.settled().then(pick);
    } else if (event.key === 'Tab' && typed) void list.settled().then(pick);
    else list.move(event);
  }
</script>

<span class={['combobox', { inline, 'with-icon': type, clearable: onclear && text }]}>
  {#if type}<span class="lead"><TypeIcon {type} /></span>{/if}
  <input
    bind:this={input}
    role="combobox"
    aria-label={label}
    aria-autocomplete="list"
    aria-expanded={expanded}
    aria-controls={expanded ? id : undefined}
    aria-activedescendant={expanded && list.options?.length ? `${id}-${list.active}` : undefined}
    aria-invalid={invalid}
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    title={text || undefined}
    value={typed ?? text}
    {placeholder}
    {disabled}
    oninput={({ currentTarget }) => {
      typed = currentTarget.value;
      show();
    }}
    onfocus={({ currentTarget }) => currentTarget.select()}
    onclick={show}
    onblur={leave}
    {onkeydown}
  />
  {#if onclear && text && !disabled}
    <button type="button" class="ghost small icon no-print" aria-label="Clear {label}" onclick={onclear}>
      <X />
    </button>
  {/if}
  {#if open && list.options}
    <OptionList {id} {label} options={list.options} active={list.active} anchor={input} onpick={pick} />
  {/if}
</span>

<style>
  .combobox {
    position: relative;
    display: flex;
    align-items: center;
    min-width: 0;
  }
  input {
    width: 100%;
    text-overflow: ellipsis;
  }
  .inline {
    display: inline-flex;
    max-width: 100%;
  }
  .inline input {
    width: auto;
    min-width: 3em;
    field-sizing: content;
    font-weight: 600;
  }
  input::placeholder {
    font-weight: 400;
  }
  .with-icon input {
    padding-inline-start: calc(1.15em + 14px);
  }
  .clearable input {
    padding-inline-end: 30px;
  }
  .lead {
    position: absolute;
    left: 9px;
    display: flex;
    pointer-events: none;
  }
  button {
    position: absolute;
    right: 3px;
    color: var(--muted);
  }
</style>
