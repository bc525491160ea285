// A device in words, for the tree and the picker.
import type { Device } from "./protocol";

export function platformLabel({ platform, host }: Device): string {
  return host ? `${platform} on ${host}` : platform;
}

export function typeLabel({ type, selected }: Device): string {
  return selected ? `${type}, in use` : type;
}
