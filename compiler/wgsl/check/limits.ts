/** The size limits within which every browser accepts a module. */

// The minimum limits that WGSL guarantees. Safari rejects anything larger.

/** A vector has depth 1 and a matrix 2. Each array or struct adds 1. */
export const MAX_TYPE_DEPTH = 15;
export const MAX_STRUCT_MEMBERS = 1023;
export const MAX_PARAMETERS = 255;
export const MAX_CASE_SELECTORS = 1023;
/** The maximum argument count of one array constructor. */
export const MAX_CONSTRUCTOR_ARGUMENTS = 2047;
/** Applies to the `var`s of one function, and to the `var<private>`s of one entry point. */
export const MAX_VARIABLE_BYTES = 8192;

// Chrome rejects anything larger than these.

export const MAX_TYPE_BYTES: number = 2 ** 32 - 1;
/** Applies outside the `storage` address space. */
export const MAX_ARRAY_LENGTH = 65535;
/** Inputs or outputs per entry point: twice the location count of the most capable devices. */
export const MAX_STAGE_IO_VALUES = 64;
export const MAX_OVERRIDE_ID = 65535;
