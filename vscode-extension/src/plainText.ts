// Names and messages quote drivers and the user's files, and must not be read as VS Code's markup.

/** A label draws `$(...)` as an icon. */
export function withoutIcons(label: string): string {
  return label.replaceAll("$(", "\\$(");
}

/** A notification reads `[text](command:...)` as a link. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}
