<!-- @component A type-ahead field over the scenario's entities. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import type { Found, SearchScope } from '../../worker/features/search';
  import Combobox from './combobox.svelte';
  import { entityOptions } from './entity-search';

  type Props = Omit<ComponentProps<typeof Combobox<Found>>, 'options'> & SearchScope;

  const { types, workspace, metastore, except, editable, limit, ...rest }: Props = $props();
</script>

<Combobox
  {...rest}
  options={(text) => entityOptions(text, { types, workspace, metastore, except, editable, limit })}
/>
