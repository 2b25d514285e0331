// The parser goes on after each mistake.
struct A { int a; /* ERROR expected ';' after '}' */ }
float f() { return 1 /* ERROR expected ';', not '}' */ }
struct B { /* ERROR no constructors */ B() {} };
/* ERROR no unions */ union U { int a; };
void g(int /* ERROR no pointers or references */ &x) {}
void h() {
  int /* ERROR no pointers or references */ *p;
  int i = /* ERROR expected ';' after '1' */ 1
  i++;
  i = (1 + /* ERROR expected an expression */ );
  int /* ERROR inside another */ inner() { return 1; }
}
// ----
void f() /* ERROR never closed */ {
// ----
#/* ERROR no directive #inclde */ inclde "a"
