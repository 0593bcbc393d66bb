import { BlockList, isIP } from 'node:net';
import type { Network, WrittenProxy } from '../../base/network';

/** A proxy would take these for its own. Servers often print the last two as the address that they listen on. */
const THIS_MACHINE = ['localhost', '127.0.0.0/8', '::1', '0.0.0.0', '::'];

/** The proxy that a URL is reached through, or null when it is reached directly. */
export function proxyFor(url: URL, { proxy, exempt }: Network): WrittenProxy | null {
  return proxy && ![...THIS_MACHINE, ...exempt].some((rule) => covers(rule, url)) ? proxy : null;
}

function covers(rule: string, url: URL): boolean {
  if (rule === '*') return true;
  // The last group of a bare IPv6 address is not a port.
  const [, hosts = rule, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(rule) ?? [];
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const host = bare(url.hostname);
  if (isIP(host)) return isInRange(host, bare(hosts));
  return `.${host}`.endsWith(`.${bare(hosts).replace(/^\*?\./, '')}`);
}

/** Without the brackets of an IPv6 address, or the final dot of a full name. */
function bare(host: string): string {
  return host.toLowerCase().replace(/[[\]]|\.$/g, '');
}

/** The range is one address, or a block such as `10.0.0.0/8`. */
function isInRange(address: string, range: string): boolean {
  const [, first = '', prefix] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  const allBits = isIP(first) === 6 ? 128 : 32;
  const bits = Number(prefix ?? allBits);
  if (!isIP(first) || bits > allBits) return false;
  const block = new BlockList();
  block.addSubnet(first, bits, familyOf(first));
  return block.check(address, familyOf(address));
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4';
}
