/* The cycle counter's memory. It loads data in place and sets the stack pointer, so there is no start-up code. */
ENTRY(start)
SECTIONS {
  . = 0x10000000;
  .text : { *(.text .text.*) }
  .rodata : { *(.rodata .rodata.*) }
  . = 0x20000000;
  .data : { *(.data .data.*) }
  .bss : { *(.bss .bss.*) }
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}
