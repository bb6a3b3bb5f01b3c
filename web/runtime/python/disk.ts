/**
 * Gives Pyodide's file system, which is in the worker's memory, the rules of the command's:
 * fencepost/sandbox/guest/disk.py. The limits and places are those of fencepost/runner/folder.py.
 */
import { ENVIRONMENT } from "../messages.ts";

const WRITABLE = [ENVIRONMENT.HOME, "/tmp"];
const MAX_BYTES = 32 * 2 ** 20;
const MAX_FILES = 1_000;
const MAX_NAME_BYTES = 255;
const [ENAMETOOLONG, ENOSPC, EPERM] = [37, 51, 63];
const [FILE, DIRECTORY, WRITE_BITS] = [0o100644, 0o40755, 0o222];

/** What this uses of Emscripten's in-memory file system. */
interface Node {
  name: string;
  mode: number;
  parent: Node;
  contents: Record<string, Node>;
  usedBytes?: number;
  node_ops: {
    mknod(parent: Node, name: string, mode: number, device: number): Node;
    readdir(node: Node): string[];
    setattr(node: Node, changes: { size?: number; mode?: number }): void;
    symlink(): void;
  };
  stream_ops: {
    write(stream: Stream, data: Int8Array, from: number, length: number, at: number): number;
  };
}
type Stream = { node: Node };

export interface Disk {
  root: Node;
  streams: (Stream | null)[];
  ignorePermissions: boolean;
  ErrnoError: new (code: number) => Error;
  lookupPath(path: string): { node: Node };
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  doChmod(): void;
  writeFile(path: string, data: Uint8Array | string): void;
}

export function limitFolder(disk: Disk): void {
  const made = new Set<Node>();
  const encoder = new TextEncoder();
  const hasName = (node: Node) => node.parent.contents[node.name] === node;

  function fail(code: number): never {
    throw new disk.ErrnoError(code);
  }

  /** A deleted file takes room until it is closed. */
  function inUse(): Node[] {
    const isOpen = (node: Node) => disk.streams.some((stream) => stream?.node === node);
    for (const node of made) if (!hasName(node) && !isOpen(node)) made.delete(node);
    return [...made];
  }

  function makeRoom(file: Node, size: number): void {
    const growth = size - (file.usedBytes ?? 0);
    if (growth <= 0) return;
    const used = inUse().reduce((sum, node) => sum + (node.usedBytes ?? 0), 0);
    if (used + growth > MAX_BYTES) fail(ENOSPC);
  }

  function limitFile(file: Node): void {
    const [{ setattr }, { write }] = [file.node_ops, file.stream_ops];
    file.node_ops = {
      ...file.node_ops,
      setattr(node, changes) {
        makeRoom(node, changes.size ?? 0);
        setattr(node, changes);
      },
    };
    file.stream_ops = {
      ...file.stream_ops,
      write(stream, data, from, length, at) {
        if (length) makeRoom(file, at + length);
        return write(stream, data, from, length, at);
      },
    };
  }

  function limitDirectory(directory: Node): void {
    const { mknod, readdir } = directory.node_ops;
    directory.node_ops = {
      ...directory.node_ops,
      readdir: (node) => readdir(node).sort(),
      symlink: () => fail(EPERM),
      mknod(parent, name, mode) {
        if (encoder.encode(name).length > MAX_NAME_BYTES) fail(ENAMETOOLONG);
        if (inUse().filter(hasName).length >= MAX_FILES) fail(ENOSPC);
        const node = mknod(parent, name, disk.isDir(mode) ? DIRECTORY : FILE, 0);
        (disk.isDir(mode) ? limitDirectory : limitFile)(node);
        made.add(node);
        return node;
      },
    };
  }

  for (const path of WRITABLE) limitDirectory(disk.lookupPath(path).node);
  disk.doChmod = () => {};
}

/** From now on Python can write only in its folder. The worker itself can still add a library. */
export function lockTheRest(disk: Disk): void {
  const writable = WRITABLE.map((path) => disk.lookupPath(path).node);
  function lock(node: Node): void {
    if (writable.includes(node)) return;
    if (disk.isDir(node.mode)) Object.values(node.contents).forEach(lock);
    if (disk.isDir(node.mode) || disk.isFile(node.mode)) node.mode &= ~WRITE_BITS;
  }
  const { writeFile } = disk;
  disk.writeFile = (path, data) => {
    disk.ignorePermissions = true;
    writeFile(path, data);
    disk.ignorePermissions = false;
    lock(disk.root);
  };
  disk.ignorePermissions = false;
  lock(disk.root);
}
