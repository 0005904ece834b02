// Reads .debug_line, as section 6.2 of the DWARF 4 standard lays it out.
import { resolve } from 'node:path';
import { ByteReader } from './wasm-bytes.js';

/** The code from `address` up to the next row comes from this place. */
export interface LineRow {
  /** From the start of the code section. */
  address: number;
  /** An absolute path. */
  file: string;
  /** 0 for code that has no line. */
  line: number;
  column: number;
}

/** A stretch of code, usually one function. */
export interface Sequence {
  rows: LineRow[];
  end: number;
}

const VERSION = 4;
const Op = {
  extended: 0,
  copy: 1,
  advancePc: 2,
  advanceLine: 3,
  setFile: 4,
  setColumn: 5,
  constAddPc: 8,
  fixedAdvancePc: 9,
};
const ExtendedOp = { endSequence: 1, setAddress: 2 };

function readHeader(header: ByteReader) {
  // In wasm an instruction's least length is 1, and it is one operation. Statements do not matter here.
  header.take(3);
  const lineBase = header.take(1).readInt8();
  const lineRange = header.fixed(1);
  const opcodeBase = header.fixed(1);
  const operandCounts = header.take(opcodeBase - 1);
  const folders = ['.'];
  for (let name; (name = header.text());) folders.push(name);
  const files = [''];
  for (let name; (name = header.text());) {
    const [folder] = [header.leb128(), header.leb128(), header.leb128()];
    files.push(resolve(folders[folder], name));
  }
  return { lineBase, lineRange, opcodeBase, operandCounts, files };
}

function* readUnit(unit: ByteReader): Generator<Sequence> {
  const header = new ByteReader(unit.take(unit.fixed(4)));
  const { lineBase, lineRange, opcodeBase, operandCounts, files } = readHeader(header);
  const start = (): LineRow => ({ address: 0, file: files[1], line: 1, column: 0 });
  const addressStep = (opcode: number) => Math.floor((opcode - opcodeBase) / lineRange);
  let row = start();
  let rows: LineRow[] = [];
  while (!unit.isDone) {
    const opcode = unit.fixed(1);
    if (opcode >= opcodeBase) {
      row.address += addressStep(opcode);
      row.line += lineBase + ((opcode - opcodeBase) % lineRange);
      rows.push({ ...row });
    } else if (opcode === Op.extended) {
      const operation = unit.take(unit.leb128());
      if (operation[0] === ExtendedOp.setAddress) row.address = operation.readUInt32LE(1);
      if (operation[0] === ExtendedOp.endSequence) {
        yield { rows, end: row.address };
        [row, rows] = [start(), []];
      }
    } else if (opcode === Op.copy) rows.push({ ...row });
    else if (opcode === Op.advancePc) row.address += unit.leb128();
    else if (opcode === Op.advanceLine) row.line += unit.leb128(true);
    else if (opcode === Op.setFile) row.file = files[unit.leb128()];
    else if (opcode === Op.setColumn) row.column = unit.leb128();
    else if (opcode === Op.constAddPc) row.address += addressStep(255);
    else if (opcode === Op.fixedAdvancePc) row.address += unit.fixed(2);
    else for (let i = 0; i < operandCounts[opcode - 1]; i++) unit.leb128();
  }
}

/** Passes over units of other versions, which the C library may have. */
export function* lineSequences(debugLine: Buffer): Generator<Sequence> {
  const section = new ByteReader(debugLine);
  while (!section.isDone) {
    const unit = new ByteReader(section.take(section.fixed(4)));
    if (unit.fixed(2) === VERSION) yield* readUnit(unit);
  }
}
