	.file "loops.mc"
	.section .text
	.p2align 4
	.globl main
	.type main,@function
main:
	.cfi_startproc
	subq $56,%rsp
	.cfi_def_cfa_offset 64
	movl %edi,40(%rsp)
	imull $1000000,%edi,%eax
	movslq %eax,%rcx
	movq %rcx,24(%rsp)
	xorps %xmm0,%xmm0
	movups %xmm0,(%rsp)
	testl %eax,%eax
	movl $0,%edx
	cmovg %rcx,%rdx
	xorl %r9d,%r9d
	movl $16,%r8d
	movl $14,%ecx
	xorl %esi,%esi
	leaq main.parallel_for.82(%rip),%rdi
	call __minicc_parallel_for
	testq %rax,%rax
	je .L6
	.p2align 4,,10
.L1:
	xorl %ecx,%ecx
	.p2align 6,,31
.L2:
	movq (%rax,%rcx,8),%rdx
	testq %rdx,%rdx
	je .L4
	addq %rdx,(%rsp,%rcx,8)
.L4:
	addq $1,%rcx
	cmpq $2,%rcx
	jb .L2
	movq %rax,%rdi
	call __minicc_next_partial
	testq %rax,%rax
	jne .L1
.L6:
	movq 24(%rsp),%rax
	testq %rax,%rax
	movl $0,%edx
	cmovns %rax,%rdx
	movl $1,%r9d
	movl $16,%r8d
	movl $27,%ecx
	xorl %esi,%esi
	leaq main.parallel_for.84(%rip),%rdi
	call __minicc_parallel_for
	xorps %xmm0,%xmm0
	testq %rax,%rax
	jne .L9
	xorps %xmm0,%xmm0
	movsd %xmm0,16(%rsp)
	jmp .L10
	.p2align 6,,31
.L8:
	movsd 16(%rsp),%xmm0
.L9:
	addsd (%rax),%xmm0
	movq %rax,%rdi
	movsd %xmm0,16(%rsp)
	call __minicc_next_partial
	testq %rax,%rax
	jne .L8
.L10:
	leaq 40(%rsp),%rax
	movq %rax,32(%rsp)
	xorl %ecx,%ecx
	xorl %edx,%edx
	leaq 32(%rsp),%rsi
	leaq main.parallel.85(%rip),%rdi
	call GOMP_parallel
	leaq 24(%rsp),%rax
	movq %rax,32(%rsp)
	xorl %ecx,%ecx
	xorl %edx,%edx
	leaq 32(%rsp),%rsi
	leaq main.parallel.87(%rip),%rdi
	call GOMP_parallel
	movq (%rsp),%rsi
	movq 8(%rsp),%rdx
	movl 40(%rsp),%ecx
	movq 24(%rsp),%r8
	movsd 16(%rsp),%xmm0
	leaq .L.string.7(%rip),%rdi
	movl $1,%eax
	call printf
	xorl %eax,%eax
	addq $56,%rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size main,.-main
	.p2align 4
	.type main.parallel_for.82,@function
main.parallel_for.82:
	.cfi_startproc
	testb %r8b,%r8b
	je .L13
	movq $0,(%rcx)
	movq $0,8(%rcx)
.L13:
	cmpq %rdx,%rsi
	jae .L16
	movq $9223372036854775807,%rax
	andq %rsi,%rax
	addq %rax,%rdx
	subq %rsi,%rdx
	.p2align 6,,23
.L15:
	movq %rax,%rsi
	andl $1,%esi
	addq %rax,(%rcx,%rsi,8)
	addq $1,%rax
	cmpq %rdx,%rax
	jne .L15
.L16:
	ret
	.cfi_endproc
	.size main.parallel_for.82,.-main.parallel_for.82
	.p2align 4
	.type main.parallel_for.84,@function
main.parallel_for.84:
	.cfi_startproc
	testb %r8b,%r8b
	je .L19
	movsd .LC1(%rip),%xmm0
	movsd %xmm0,(%rcx)
.L19:
	movsd (%rcx),%xmm0
	cmpq %rdx,%rsi
	jae .L22
	movq $9223372036854775807,%rax
	andq %rsi,%rax
	addq %rax,%rdx
	subq %rsi,%rdx
	addq $1,%rdx
	addq $1,%rax
	.p2align 6,,27
.L21:
	xorps %xmm1,%xmm1
	cvtsi2sdq %rax,%xmm1
	movsd .LC0(%rip),%xmm2
	divsd %xmm1,%xmm2
	addsd %xmm2,%xmm0
	addq $1,%rax
	cmpq %rdx,%rax
	jne .L21
.L22:
	movsd %xmm0,(%rcx)
	ret
	.cfi_endproc
	.size main.parallel_for.84,.-main.parallel_for.84
	.p2align 4
	.type main.parallel.85,@function
main.parallel.85:
	.cfi_startproc
	pushq %rbx
	.cfi_def_cfa_offset 16
	pushq %rbp
	.cfi_def_cfa_offset 24
	subq $40,%rsp
	.cfi_def_cfa_offset 64
	.cfi_offset 3,-16
	.cfi_offset 6,-24
	movq (%rdi),%rbx
	leaq 16(%rsp),%rax
	movq %rax,(%rsp)
	leaq 24(%rsp),%r9
	movl $1000,%r8d
	movl $1,%ecx
	movl $99999,%edx
	xorl %esi,%esi
	movl $1,%edi
	call GOMP_loop_ull_nonmonotonic_dynamic_start
	xorl %ebp,%ebp
	testb %al,%al
	je .L31
	.p2align 4,,10
.L24:
	movq 24(%rsp),%rdx
	movq 16(%rsp),%rax
	cmpq %rax,%rdx
	jae .L27
	movq %rdx,%rcx
	andl $2147483647,%ecx
	addq %rcx,%rax
	subq %rdx,%rax
	.p2align 6,,15
.L26:
	xorl %ecx,%ebp
	addq $1,%rcx
	cmpq %rax,%rcx
	jne .L26
.L27:
	leaq 16(%rsp),%rsi
	leaq 24(%rsp),%rdi
	call GOMP_loop_ull_nonmonotonic_dynamic_next
	testb %al,%al
	jne .L24
.L28:
	movl (%rbx),%ecx
	.p2align 6,,27
.L29:
	movl %ecx,%edx
	xorl %ebp,%edx
	movl %ecx,%eax
	lock cmpxchgl %edx,(%rbx)
	cmpl %ecx,%eax
	movl %eax,%ecx
	jne .L29
	call GOMP_loop_end_nowait
	.cfi_remember_state
	addq $40,%rsp
	.cfi_def_cfa_offset 24
	popq %rbp
	.cfi_def_cfa_offset 16
	popq %rbx
	.cfi_def_cfa_offset 8
	ret
	.cfi_restore_state
.L31:
	xorl %ebp,%ebp
	jmp .L28
	.cfi_endproc
	.size main.parallel.85,.-main.parallel.85
	.p2align 4
	.type main.parallel.87,@function
main.parallel.87:
	.cfi_startproc
	pushq %rbx
	.cfi_def_cfa_offset 16
	subq $64,%rsp
	.cfi_def_cfa_offset 80
	.cfi_offset 3,-16
	movq (%rdi),%rbx
	call omp_get_thread_num
	testl %eax,%eax
	je .L34
	.cfi_remember_state
	addq $64,%rsp
	.cfi_def_cfa_offset 16
	popq %rbx
	.cfi_def_cfa_offset 8
	ret
	.cfi_restore_state
.L34:
	movq $1,32(%rsp)
	movq $1,40(%rsp)
	movq %rbx,48(%rsp)
	movq %rbx,56(%rsp)
	movl $8,(%rsp)
	leaq 32(%rsp),%rax
	movq %rax,8(%rsp)
	movl $0,16(%rsp)
	movq $0,24(%rsp)
	movl $1,%r9d
	movl $8,%r8d
	movl $8,%ecx
	xorl %edx,%edx
	leaq 56(%rsp),%rsi
	leaq main.parallel.87.task.88(%rip),%rdi
	call GOMP_task
	addq $64,%rsp
	.cfi_def_cfa_offset 16
	popq %rbx
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size main.parallel.87,.-main.parallel.87
	.p2align 4
	.type main.parallel.87.task.88,@function
main.parallel.87.task.88:
	.cfi_startproc
	movq (%rdi),%rax
	addq $1,(%rax)
	ret
	.cfi_endproc
	.size main.parallel.87.task.88,.-main.parallel.87.task.88
	.section .rodata.str1.1,"aMS",@progbits,1
.L.string.7:
	.ascii "%ld %ld %a %d %ld\012"
	.zero 1
	.section .rodata.cst8,"aM",@progbits,8
	.p2align 3
.LC0:
	.ascii "\000\000\000\000\000\000\360?"
.LC1:
	.ascii "\000\000\000\000\000\000\000\200"
	.section .note.GNU-stack,"",@progbits
