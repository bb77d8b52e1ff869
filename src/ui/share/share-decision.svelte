<!-- @component The ways to pass on the decision for one question. -->
<script lang="ts">
  import ClipboardCopy from '@lucide/svelte/icons/clipboard-copy';
  import Printer from '@lucide/svelte/icons/printer';
  import Scissors from '@lucide/svelte/icons/scissors';
  import type { QuestionText } from '../../model/question';
  import { openDialog } from '../kit/dialogs.svelte';
  import { attempt } from '../kit/toasts.svelte';
  import { copyText } from '../kit/transfer';
  import { sharing } from './api';

  const { question }: { question: QuestionText } = $props();
  const share = (): Promise<void> => openDialog(() => import('./decision-dialog.svelte'), { question });
  const copy = async (): Promise<boolean> => copyText(await sharing.markdown(question), 'Copied as Markdown');
</script>

<button type="button" class="ghost small no-print" onclick={() => attempt(share)}>
  <Scissors />Share this decision
</button>
<button type="button" class="ghost small no-print" onclick={() => attempt(copy)}>
  <ClipboardCopy />Copy as Markdown
</button>
<button type="button" class="ghost small no-print" onclick={() => print()}><Printer />Print</button>
