<!-- @component What is easy to miss in a change: what breaks, what wakes, and what has no effect. -->
<script lang="ts">
  import type { CallOut } from '../../analysis/call-outs';
  import type { Pair } from '../../worker/what-if/compared';
  import { Query } from '../client';
  import { openDecisions, whatIf } from './api';
  import Waiting from './waiting.svelte';

  const { pair }: { pair: Pair } = $props();
  const FIRST = 4;
  const KINDS: readonly { kind: CallOut['kind']; title: string; tone: string }[] = [
    { kind: 'guardrail', title: 'Guardrails that break', tone: 'deny' },
    { kind: 'broken', title: 'What breaks', tone: 'deny' },
    { kind: 'check', title: 'Checks that fail', tone: 'deny' },
    { kind: 'mended', title: 'Guardrails that improve', tone: 'allow' },
    { kind: 'woken', title: 'Dormant grants that wake', tone: 'unknown' },
    { kind: 'idle', title: 'Revokes that change nothing', tone: '' },
  ];
  const found = new Query(() => whatIf.callOuts(pair));
  const whole = $state<Record<string, boolean>>({});
</script>

<Waiting query={found} label="Looking for what breaks…">
  {#each KINDS as { kind, title, tone } (kind)}
    {const items = $derived(found.value?.items.filter((item) => item.kind === kind) ?? [])}
    {#if items.length > 0}
      {const onlyMay = $derived(kind === 'broken' && items.every(({ isUncertain }) => isUncertain))}
      {const heading = $derived(onlyMay ? 'What may break' : title)}
      <section class={['notice', onlyMay ? 'unknown' : tone]} aria-label={heading}>
        <strong>{heading}</strong>
        <ul>
          {#each whole[kind] ? items : items.slice(0, FIRST) as { text, question }, index (index)}
            <li>
              {text}
              {#if question}<button
                  class="link no-print"
                  onclick={() => openDecisions({ pair, filter: {} }, question)}
                >
                  Steps
                </button>{/if}
            </li>
          {/each}
        </ul>
        {#if !whole[kind] && items.length > FIRST}<button class="link" onclick={() => (whole[kind] = true)}>
            Show all {items.length}
          </button>{/if}
      </section>
    {/if}
  {/each}
  {#if found.value?.cutShort}<p class="muted">
      The change is large, so these call-outs cover only part of it. The lines below cover all of it.
    </p>{/if}
</Waiting>

<style>
  section {
    overflow-wrap: anywhere;
  }
  li {
    margin-top: 2px;
  }
</style>
