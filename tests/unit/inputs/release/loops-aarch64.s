	.file "loops.mc"
	.section .text
	.p2align 4
	.globl main
	.type main,@function
main:
	.cfi_startproc
	str	x30, [sp, -16]!
	.cfi_def_cfa_offset 16
	str	d8, [sp, 8]
	.cfi_offset 30,-16
	.cfi_offset 72,-8
	sub	sp, sp, 48
	.cfi_def_cfa_offset 64
	str	w0, [sp, 32]
	mov	w1, 16960
	movk	w1, 15, lsl 16
	mul	w0, w0, w1
	sxtw	x1, w0
	str	x1, [sp, 16]
	movi	v0.16b, 0
	str	q0, [sp]
	cmp	w0, 0
	csel	x2, x1, xzr, gt
	mov	x5, 0
	mov	x4, 16
	mov	x3, 14
	mov	x1, 0
	adrp	x0, main.parallel_for.82
	add	x0, x0, :lo12:main.parallel_for.82
	bl	__minicc_parallel_for
	cbz	x0, .L6
	.p2align 3,,10
.L1:
	add	x1, sp, 0
	mov	x2, 0
	.p2align 3,,10
.L2:
	ldr	x3, [x0, x2, lsl 3]
	cbz	x3, .L4
	ldr	x4, [x1, x2, lsl 3]
	add	x3, x4, x3
	str	x3, [x1, x2, lsl 3]
.L4:
	add	x2, x2, 1
	cmp	x2, 2
	b.lo	.L2
	bl	__minicc_next_partial
	cbnz	x0, .L1
.L6:
	ldr	x0, [sp, 16]
	cmp	x0, 0
	csel	x2, x0, xzr, gt
	mov	x5, 1
	mov	x4, 16
	mov	x3, 27
	mov	x1, 0
	adrp	x0, main.parallel_for.84
	add	x0, x0, :lo12:main.parallel_for.84
	bl	__minicc_parallel_for
	movi	v8.16b, 0
	cbz	x0, .L9
	.p2align 3,,10
.L7:
	ldr	d0, [x0]
	fadd	d8, d8, d0
	bl	__minicc_next_partial
	cbnz	x0, .L7
.L8:
	add	x0, sp, 32
	str	x0, [sp, 24]
	mov	w3, 0
	mov	w2, 0
	add	x1, sp, 24
	adrp	x0, main.parallel.85
	add	x0, x0, :lo12:main.parallel.85
	bl	GOMP_parallel
	add	x0, sp, 16
	str	x0, [sp, 24]
	mov	w3, 0
	mov	w2, 0
	add	x1, sp, 24
	adrp	x0, main.parallel.87
	add	x0, x0, :lo12:main.parallel.87
	bl	GOMP_parallel
	ldp	x1, x2, [sp]
	ldr	w3, [sp, 32]
	ldr	x4, [sp, 16]
	fmov	d0, d8
	adrp	x0, .L.string.7
	add	x0, x0, :lo12:.L.string.7
	bl	printf
	mov	w0, 0
	.cfi_remember_state
	add	sp, sp, 48
	.cfi_def_cfa_offset 16
	ldr	d8, [sp, 8]
	ldr	x30, [sp], 16
	.cfi_restore 30,72
	.cfi_def_cfa sp,0
	ret
	.cfi_restore_state
.L9:
	movi	v8.16b, 0
	b	.L8
	.cfi_endproc
	.size main,.-main
	.p2align 4
	.type main.parallel_for.82,@function
main.parallel_for.82:
	.cfi_startproc
	uxtb	w0, w4
	cbz	w0, .L12
	stp	xzr, xzr, [x3]
.L12:
	cmp	x1, x2
	b.hs	.L15
	and	x0, x1, 9223372036854775807
	add	x2, x0, x2
	sub	x1, x2, x1
	.p2align 3,,10
.L14:
	and	x2, x0, 1
	ldr	x4, [x3, x2, lsl 3]
	add	x4, x4, x0
	str	x4, [x3, x2, lsl 3]
	add	x0, x0, 1
	cmp	x0, x1
	b.ne	.L14
.L15:
	ret
	.cfi_endproc
	.size main.parallel_for.82,.-main.parallel_for.82
	.p2align 4
	.type main.parallel_for.84,@function
main.parallel_for.84:
	.cfi_startproc
	uxtb	w0, w4
	cbz	w0, .L18
	mov	x0, -9223372036854775808
	str	x0, [x3]
.L18:
	ldr	d0, [x3]
	cmp	x1, x2
	b.hs	.L21
	and	x4, x1, 9223372036854775807
	add	x0, x4, x2
	sub	x0, x0, x1
	add	x0, x0, 1
	add	x1, x4, 1
	fmov	d1, 1.0000000
	.p2align 3,,10
.L20:
	scvtf	d2, x1
	fdiv	d2, d1, d2
	fadd	d0, d0, d2
	add	x1, x1, 1
	cmp	x1, x0
	b.ne	.L20
.L21:
	str	d0, [x3]
	ret
	.cfi_endproc
	.size main.parallel_for.84,.-main.parallel_for.84
	.p2align 4
	.type main.parallel.85,@function
main.parallel.85:
	.cfi_startproc
	stp	x30, x19, [sp, -32]!
	.cfi_def_cfa_offset 32
	str	x20, [sp, 16]
	.cfi_offset 30,-32
	.cfi_offset 19,-24
	.cfi_offset 20,-16
	sub	sp, sp, 16
	.cfi_def_cfa_offset 48
	ldr	x19, [x0]
	add	x6, sp, 0
	add	x5, sp, 8
	mov	x4, 1000
	mov	x3, 1
	mov	x2, 34463
	movk	x2, 1, lsl 16
	mov	x1, 0
	mov	w0, 1
	bl	GOMP_loop_ull_nonmonotonic_dynamic_start
	uxtb	w0, w0
	mov	w20, 0
	cbz	w0, .L30
	.p2align 3,,10
.L23:
	ldp	x2, x1, [sp]
	cmp	x1, x2
	b.hs	.L26
	and	x0, x1, 2147483647
	add	x2, x2, x0
	sub	x1, x2, x1
	.p2align 3,,10
.L25:
	eor	w20, w20, w0
	add	x0, x0, 1
	cmp	x0, x1
	b.ne	.L25
.L26:
	add	x1, sp, 0
	add	x0, sp, 8
	bl	GOMP_loop_ull_nonmonotonic_dynamic_next
	uxtb	w0, w0
	cbnz	w0, .L23
.L27:
	ldr	w1, [x19]
	.p2align 3,,10
.L28:
	eor	w2, w1, w20
	ldxr	w0, [x19]
	cmp	w0, w1
	b.ne	.+12
	stxr	w16, w2, [x19]
	cbnz	w16, .-16
	cmp	w0, w1
	mov	w1, w0
	b.ne	.L28
	bl	GOMP_loop_end_nowait
	.cfi_remember_state
	add	sp, sp, 16
	.cfi_def_cfa_offset 32
	ldr	x20, [sp, 16]
	ldp	x30, x19, [sp], 32
	.cfi_restore 30,19,20
	.cfi_def_cfa sp,0
	ret
	.cfi_restore_state
.L30:
	mov	w20, 0
	b	.L27
	.cfi_endproc
	.size main.parallel.85,.-main.parallel.85
	.p2align 4
	.type main.parallel.87,@function
main.parallel.87:
	.cfi_startproc
	stp	x30, x19, [sp, -16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 30,-16
	.cfi_offset 19,-8
	sub	sp, sp, 48
	.cfi_def_cfa_offset 64
	ldr	x19, [x0]
	bl	omp_get_thread_num
	cbz	w0, .L33
	.cfi_remember_state
	add	sp, sp, 48
	.cfi_def_cfa_offset 16
	ldp	x30, x19, [sp], 16
	.cfi_restore 30,19
	.cfi_def_cfa sp,0
	ret
	.cfi_restore_state
.L33:
	mov	x0, 1
	str	x0, [sp, 16]
	mov	x0, 1
	stp	x0, x19, [sp, 24]
	str	x19, [sp, 40]
	str	wzr, [sp]
	str	xzr, [sp, 8]
	add	x7, sp, 16
	mov	w6, 8
	mov	w5, 1
	mov	x4, 8
	mov	x3, 8
	mov	x2, 0
	add	x1, sp, 40
	adrp	x0, main.parallel.87.task.88
	add	x0, x0, :lo12:main.parallel.87.task.88
	bl	GOMP_task
	add	sp, sp, 48
	.cfi_def_cfa_offset 16
	ldp	x30, x19, [sp], 16
	.cfi_restore 30,19
	.cfi_def_cfa sp,0
	ret
	.cfi_endproc
	.size main.parallel.87,.-main.parallel.87
	.p2align 4
	.type main.parallel.87.task.88,@function
main.parallel.87.task.88:
	.cfi_startproc
	ldr	x0, [x0]
	ldr	x1, [x0]
	add	x1, x1, 1
	str	x1, [x0]
	ret
	.cfi_endproc
	.size main.parallel.87.task.88,.-main.parallel.87.task.88
	.section .rodata.str1.1,"aMS",@progbits,1
.L.string.7:
	.ascii "%ld %ld %a %d %ld\012"
	.zero 1
	.section .note.GNU-stack,"",@progbits
