<script lang="ts">
  import Dialog from '../kit/dialog.svelte';
  import { messageOf } from '../kit/toasts.svelte';

  interface Props {
    title: string;
    verb: string;
    name: string;
    onname: (name: string) => Promise<unknown>;
    onclose: () => void;
  }

  let { title, verb, name, onname, onclose }: Props = $props();
  let problem = $state<string>();

  const submit = (): Promise<unknown> => onname(name).then(onclose, (error) => (problem = messageOf(error)));
</script>

<Dialog {title} size="small" {onclose} onsubmit={submit}>
  <label class="field">
    <span>Name</span>
    <input
      bind:value={name}
      placeholder="Untitled scenario"
      onfocus={({ currentTarget }) => currentTarget.select()}
    />
  </label>
  {#if problem}<p class="notice deny" role="alert">{problem}</p>{/if}
  {#snippet footer()}
    <button type="button" onclick={onclose}>Cancel</button>
    <button class="primary">{verb}</button>
  {/snippet}
</Dialog>
