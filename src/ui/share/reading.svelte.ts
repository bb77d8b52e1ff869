/** What is being opened, while that takes time. */
export const reading = $state<{ name?: string }>({});
