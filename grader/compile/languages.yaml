# The languages that are graded from source. docs/languages.md explains the fields.
version: 1

c:
  extensions: [.c]
  tools: [gcc, clang, cc]
  package: gcc
  source: solution.c
  encoding: bytes
  headers: [.h]
  # A static program starts in less than half the time. -g1 gives link errors a line number.
  compile:
    - >-
      {tool} -std=gnu17 -O2 -g1 -s -w -pipe -DONLINE_JUDGE {flags} {sources} -o solution -lm
      -static
    - "{tool} -std=gnu17 -O2 -g1 -s -w -pipe -DONLINE_JUDGE {flags} {sources} -o solution -lm"
  # GCC 14 refuses implicit int and undeclared functions; the C23 of newer code has `bool`.
  dialects: [-fpermissive, -std=gnu2x, -std=gnu89]
  linked: &fork_server snakejudge-fork-server.o
  error_signs: &gcc_errors
    - ": error: "
    - ": fatal error: "
    - ": Error: "
    - undefined reference to
    - multiple definition of
    - "ld: cannot find"
    - relocation truncated to fit
  probe: |
    #include <math.h>
    #include <stdio.h>
    int main(int count, char** words) { return printf("%s %f", *words, cbrt(count)) < 0; }
  run: "{folder}/solution"
  readable: &gcc_files [/usr/include, /usr/local/include, "{prefix}/*-linux-gnu"]
  # Without -no-pie, older runtimes crash at random where the kernel randomises 32 bits of an
  # address. With object-size, UBSan would give a vague report where ASan gives an exact one.
  # -fgnu89-inline lets a plain `inline` function link though it is not inlined. Only gcc knows
  # -static-libasan, which makes a run start sooner.
  sanitize:
    compile:
      - >-
        {tool} -std=gnu17 -fgnu89-inline {sanitizer_flags} {flags} {sources} -o solution -lm
        -static-libasan -static-libubsan
      - "{tool} -std=gnu17 -fgnu89-inline {sanitizer_flags} {flags} {sources} -o solution -lm"
    linked: ""
    sanitizer_flags: &sanitizer_flags >-
      -O1 -g -w -pipe -DONLINE_JUDGE -no-pie -fdebug-prefix-map={folder}=.
      -fsanitize=address,undefined -fno-sanitize=object-size -fno-sanitize-recover=all
      -fno-omit-frame-pointer -fno-optimize-sibling-calls -D_GLIBCXX_ASSERTIONS
    sanitizer_package: &sanitizer_package >-
      libgcc-N-dev for gcc N, or libclang-rt-N-dev for clang N
    # Leaks are no fault in a contest. handle_abort gives a failed assertion a stack trace.
    environment: &sanitizer_options
      - "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:\
        detect_stack_use_after_return=0:quarantine_size_mb=32:malloc_context_size=0:\
        print_legend=0:allow_addr2line=1"
      - UBSAN_OPTIONS=print_stacktrace=1
    time_factor: 10
    extra_seconds: 1
    memory_factor: 4
    extra_memory_mib: 256

cpp:
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  tools: [g++, clang++, c++]
  package: g++
  source: solution.cpp
  encoding: bytes
  headers: [.h, .hh, .hpp, .hxx]
  # C++17 first, since C++20 rejects common contest code such as `cin >> text + 1`.
  compile:
    - "{tool} -std=gnu++17 -O2 -g1 -s -w -pipe -DONLINE_JUDGE {flags} {sources} -o solution -static"
    - "{tool} -std=gnu++17 -O2 -g1 -s -w -pipe -DONLINE_JUDGE {flags} {sources} -o solution"
  dialects: [-std=gnu++20, -std=gnu++2b, -std=gnu++14]
  linked: *fork_server
  error_signs: *gcc_errors
  probe: |
    #include <new>
    int* volatile kept;
    int main() { kept = new int; }
  run: "{folder}/solution"
  readable: *gcc_files
  out_of_memory_signs:
    - "terminate called after throwing an instance of 'std::bad_alloc'"
    - "libc++abi: terminating * std::bad_alloc*"
    - "SUMMARY: AddressSanitizer: out-of-memory*"
    - "SUMMARY: AddressSanitizer: allocation-size-too-big*"
  sanitize:
    compile:
      - >-
        {tool} -std=gnu++17 {sanitizer_flags} {flags} {sources} -o solution
        -static-libasan -static-libubsan
      - "{tool} -std=gnu++17 {sanitizer_flags} {flags} {sources} -o solution"
    linked: ""
    sanitizer_flags: *sanitizer_flags
    sanitizer_package: *sanitizer_package
    environment: *sanitizer_options
    time_factor: 10
    extra_seconds: 1
    memory_factor: 4
    extra_memory_mib: 256

python:
  extensions: [.py, .py3]
  tools: [python3]
  package: python3
  interpreters: [python]
  locate:
    - "{tool}"
    - -Esc
    - |
      import sys
      print("\n".join([sys.executable, sys.prefix, getattr(sys, "base_prefix", sys.prefix)]))
  source: solution.py
  entry_points: [__main__.py, main.py]
  encoding: declared
  compile:
    - - "{tool}"
      - -IBSWignore
      - -c
      - |
        import sys
        for name in sys.argv[1:]:
            try:
                compile(open(name, "rb").read(), name, "exec")
            except SyntaxError as error:
                sys.exit("%s:%d: %s: %s" % (name, error.lineno or 1, type(error).__name__, error.msg))
      - "{sources}"
  error_signs: ["Error: "]
  probe: pass
  # Not -S, which would take away exit() and quit(), nor -I, which would hide a folder's modules.
  run: "{tool} -E -s -B -X utf8 {flags} {folder}/{source}"
  # Debian's sitecustomize.py is a link to here.
  readable: [/etc/python3*, /etc/pypy*]
  extra_memory_mib: 16
  out_of_memory_signs: [MemoryError, "MemoryError: *", "numpy.*MemoryError: *"]

pypy:
  like: python
  extensions: [.pypy, .pypy3]
  tools: [pypy3]
  package: pypy3
  interpreters: [pypy]
  # The nursery is otherwise half of the processor's cache, which may be over the memory limit.
  environment: [PYPY_GC_NURSERY=4MB]
  extra_seconds: 0.2
  extra_memory_mib: 80

java:
  extensions: [.java]
  tools: [javac]
  package: default-jdk-headless
  interpreters: [java]
  source: "{public_class}.java"
  compile:
    - >-
      {tool} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g -J-Xss64m
      -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 1 -cp . -d . {flags} {sources}
  error_signs: [": error: "]
  probe: "class Main { public static void main(String[] arguments) {} }"
  # The JVM beside the compiler, since an older one on the PATH could not load the classes.
  # NewRatio=7 leaves seven eighths of the heap for one large array.
  run: >-
    {prefix}/bin/java -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:NewRatio=7
    -Xmx{memory_mib}m -Xss{stack_kib}k -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr
    -XX:-UsePerfData -Xlog:disable -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -cp {folder} {main_class}
  readable: [/etc/java, /etc/java-*]
  environment: [LC_ALL=C.UTF-8]
  extra_seconds: 0.5
  # -Xmx holds the heap to the limit. Garbage may fill it, and the JIT and the stack come on top.
  extra_memory_mib: 128
  out_of_memory_signs: &jvm_out_of_memory
    - "Terminating due to java.lang.OutOfMemoryError*"
    - 'Exception in thread "*" java.lang.OutOfMemoryError*'
    - "Caused by: java.lang.OutOfMemoryError*"
    - "java.lang.OutOfMemoryError*"

javascript:
  extensions: [.js, .cjs]
  tools: [node, nodejs]
  package: nodejs
  interpreters: [node, nodejs]
  locate: "{tool} --print process.execPath"
  # As .js, its meaning would depend on any package.json above the cache.
  source: solution.cjs
  entry_points: [main.js]
  compile: ["{tool} --check {source}"]
  error_signs: ["SyntaxError: "]
  probe: ";"
  # A small young generation, so that garbage alone stays within the extra memory.
  run: >-
    {tool} --stack-size={stack_kib} --max-old-space-size={memory_mib} --max-semi-space-size=8
    {flags} {folder}/{source}
  # Debian keeps some of Node's built-in modules here.
  readable: [/usr/share/nodejs]
  environment: [OPENSSL_CONF=/dev/null]
  extra_seconds: 0.1
  extra_memory_mib: 64
  out_of_memory_signs:
    - "FATAL ERROR: * JavaScript heap out of memory"
    - "RangeError: Array buffer allocation failed"

rust:
  extensions: [.rs]
  tools: [rustc]
  package: rustc
  locate: "{tool} --print sysroot"
  entry_points: [main.rs, src/main.rs]
  compile: >-
    {tool} --edition=2021 -O --cap-lints=allow --error-format=short --cfg ONLINE_JUDGE
    -C strip=symbols --crate-name solution --crate-type bin {flags} {source} -o solution
  error_signs: ["error[", "error: "]
  probe: fn main() {}
  run: "{folder}/solution"
  readable: ["{prefix}/*-linux-gnu"]
  out_of_memory_signs: ["memory allocation of * bytes failed"]

go:
  extensions: [.go]
  tools: [go]
  package: golang-go
  # -buildmode=exe makes a package other than main an error.
  compile: "{tool} build -buildmode=exe -ldflags=-s {flags} -o solution {sources}"
  error_signs: [".go:", is undeclared, main package]
  probe: |
    package main
    func main() {}
  # From 1.20 on, Go comes with no compiled library.
  primer: |
    package main
    import (
      _ "bufio"; _ "bytes"; _ "container/heap"; _ "container/list"; _ "container/ring";
      _ "errors"; _ "fmt"; _ "io"; _ "io/ioutil"; _ "log"; _ "math"; _ "math/big"; _ "math/bits";
      _ "math/cmplx"; _ "math/rand"; _ "os"; _ "regexp"; _ "runtime/debug"; _ "sort"; _ "strconv";
      _ "strings"; _ "sync"; _ "time"; _ "unicode";
    )
    func main() {}
  run: "{folder}/solution"
  readable: ["{prefix}/src", "{prefix}/pkg", "{prefix}/pkg/include", "{prefix}/go.env"]
  # Each build has a cache of its own, so that none can plant code in another. With one processor,
  # the collector's threads cost the same CPU time on every machine.
  environment:
    - GOCACHE={scratch}/cache
    - GOPATH={scratch}/path
    - GO111MODULE=off
    - GOTOOLCHAIN=local
    - CGO_ENABLED=0
    - GOMAXPROCS=1
    - GOMEMLIMIT={memory_mib}MiB
  extra_memory_mib: 16
  out_of_memory_signs: ["fatal error: *out of memory*", "fatal error: *cannot allocate memory"]

kotlin:
  extensions: [.kt]
  tools: [kotlinc]
  runtime: java
  package: kotlin
  compile: "{tool} -nowarn -include-runtime {flags} {sources} -d solution.jar"
  error_signs: ["error: "]
  probe: "fun main(arguments: Array<String>) {}"
  run: >-
    {runtime} -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:NewRatio=7
    -Xmx{memory_mib}m -Xss{stack_kib}k -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr
    -XX:-UsePerfData -Xlog:disable -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -jar {folder}/solution.jar
  # Debian's jars are links into /usr/share/java.
  readable: [/etc/java, /etc/java-*, /usr/share/java, /usr/share/maven-repo, "{prefix}/build.txt"]
  # For kotlinc, which is a script.
  environment: &jvm_compiler
    - JAVACMD={runtime}
    - JAVA_OPTS=-Xmx1g -Xss64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData
      -Djava.io.tmpdir=. -Dkotlin.colors.enabled=false
  extra_seconds: 0.5
  extra_memory_mib: 128
  out_of_memory_signs: *jvm_out_of_memory

csharp:
  extensions: [.cs]
  tools: [mcs]
  runtime: mono
  package: mono-mcs
  # libmono-system-numerics4.0-cil has BigInteger.
  compile:
    - >-
      {tool} -optimize+ -debug -warn:0 -codepage:utf8 -define:ONLINE_JUDGE -r:System.Numerics
      -pathmap:{folder}=. {flags} {sources} -out:solution.exe
    - >-
      {tool} -optimize+ -debug -warn:0 -codepage:utf8 -define:ONLINE_JUDGE
      -pathmap:{folder}=. {flags} {sources} -out:solution.exe
  error_signs: ["error CS"]
  probe: "class Program { static void Main() {} }"
  # --debug gives stack traces their lines.
  run: "{runtime} --debug {folder}/solution.exe"
  readable: [/etc/mono]
  # Mono would warn on stdout that it cannot set a thread's priority, and start gdb after a crash.
  environment: [MONO_LOG_DEST=/dev/null, MONO_DEBUG=no-gdb-backtrace]
  extra_seconds: 0.1
  extra_memory_mib: 32
  out_of_memory_signs: ["*System.OutOfMemoryException*"]

ruby:
  extensions: [.rb]
  tools: [ruby]
  package: ruby
  locate: ["{tool}", -rrbconfig, -e, "puts RbConfig.ruby"]
  entry_points: [main.rb]
  compile: "{tool} --disable-gems -W0 -c {source}"
  error_signs: [".rb:"]
  probe: ";"
  run: "{tool} {flags} {folder}/{source}"
  readable: [/usr/share/rubygems-integration, /var/lib/gems]
  # The usual 1 MiB allows about 10,000 calls.
  environment: [RUBY_THREAD_VM_STACK_SIZE=67108864]
  extra_seconds: 0.1
  extra_memory_mib: 32
  out_of_memory_signs: ["*(NoMemoryError)"]

haskell:
  extensions: [.hs]
  tools: [ghc]
  package: ghc
  entry_points: [Main.hs, main.hs]
  compile: "{tool} -O2 -v0 -w -outputdir {scratch} {flags} {source} -o solution"
  error_signs: [": error:"]
  probe: main = return ()
  run: "{folder}/solution"
  readable: [/var/lib/ghc, /usr/include]

ocaml:
  extensions: [.ml]
  tools: [ocamlopt]
  package: ocaml
  compile: "{tool} -g -w -a -I +unix -I +str unix.cmxa str.cmxa {flags} {sources} -o solution"
  error_signs: ["Error: "]
  probe: let () = ()
  run: "{folder}/solution"
  out_of_memory_signs: ["Fatal error: exception Out_of_memory", "Fatal error: out of memory"]

pascal:
  extensions: [.pas]
  tools: [fpc]
  package: fp-compiler
  entry_points: [main.pas]
  compile: "{tool} -O2 -XS -l- -v0e -dONLINE_JUDGE {flags} {source} -osolution"
  error_signs: ["Error: ", "Fatal: "]
  probe: begin end.
  run: "{folder}/solution"
  readable: [/etc/fpc*.cfg]

php:
  extensions: [.php]
  tools: [php]
  package: php-cli
  entry_points: [main.php]
  compile: "{tool} -n -d display_errors=stderr -l {source}"
  error_signs: ["Parse error: ", "Fatal error: "]
  probe: <?php
  run: "{tool} -n -d display_errors=stderr -d memory_limit=-1 {flags} -f {folder}/{source}"
  extra_memory_mib: 32
  out_of_memory_signs: ["Fatal error: Out of memory*"]

prolog:
  extensions: [.pl]
  tools: [swipl]
  package: swi-prolog-core
  # A saved state needs chmod, which the sandbox refuses, so each run loads the sources. It calls
  # main once, whether or not they ask for that.
  compile:
    - - "{tool}"
      - --on-error=status
      - -g
      - &load_prolog
        "assertz(term_expansion((:- initialization(main)), [])),
        assertz(term_expansion((:- initialization(main, _)), [])),
        getenv('SOURCES', Folder), working_directory(_, Folder), expand_file_name('*.pl', Files),
        load_files(Files, [if(not_loaded)]), prompt(_, '')"
      - -t
      - halt
  error_signs: ["ERROR: "]
  probe: main.
  run: ["{tool}", -O, -q, "{flags}", -g, *load_prolog, -g, main, -t, halt]
  environment: ["SOURCES={folder}"]
  extra_seconds: 0.1
  extra_memory_mib: 16

lisp:
  extensions: [.lisp, .cl]
  tools: [sbcl]
  package: sbcl
  entry_points: [main.lisp]
  # Warnings do not count, since contest code often sets variables that it has not declared.
  compile:
    - - "{tool}"
      - --noinform
      - --no-sysinit
      - --no-userinit
      - --non-interactive
      - --eval
      - |
        (handler-bind
            ((sb-c:compiler-error
               (lambda (fault)
                 (let* ((*print-pretty* nil)
                        (text (substitute #\Space #\Newline (princ-to-string fault)))
                        (at (search "line: " text :test #'char-equal)))
                   (format *error-output* "~&{source}:~@[~a:~] error: ~a~%"
                           (and at (parse-integer text :start (+ at 6) :junk-allowed t)) text)))))
          (unless (compile-file "{source}" :output-file "solution.fasl") (exit :code 1)))
  error_signs: [": error: "]
  probe: (values)
  run: >-
    {tool} --noinform --control-stack-size {stack_kib}KB --disable-ldb --lose-on-corruption
    --no-sysinit --no-userinit --non-interactive --load {folder}/solution.fasl
  extra_memory_mib: 96
  out_of_memory_signs: ["Heap exhausted*"]

cobol:
  extensions: [.cob]
  tools: [cobc]
  package: gnucobol
  compile: "{tool} -x -free -O2 -w {flags} {sources} -o solution"
  error_signs: [": error: "]
  probe: |
    program-id. probe.
    procedure division.
    stop run.
  run: "{folder}/solution"
  readable: [/etc/gnucobol, /usr/share/gnucobol, /usr/include]

objectivec:
  extensions: [.m]
  tools: [gcc]
  package: gobjc
  encoding: bytes
  headers: [.h]
  # Foundation is there only with libgnustep-base-dev.
  compile:
    - >-
      {tool} -std=gnu17 -O2 -w -fobjc-exceptions -fconstant-string-class=NSConstantString
      -I/usr/include/GNUstep {flags} {sources} -o solution -lgnustep-base -lobjc -lm
    - "{tool} -std=gnu17 -O2 -w -fobjc-exceptions {flags} {sources} -o solution -lobjc -lm"
  error_signs: *gcc_errors
  probe: int main() {}
  run: "{folder}/solution"
  readable: *gcc_files
  extra_memory_mib: 16

scala:
  extensions: [.scala]
  tools: [scalac]
  runtime: java
  package: scala
  # In a jar, the compiler names the only object that has a main method.
  compile: "{tool} -nowarn -encoding UTF-8 {flags} {sources} -d solution.jar"
  error_signs: ["error: "]
  probe: "object Main { def main(arguments: Array[String]): Unit = {} }"
  run: >-
    {runtime} -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:NewRatio=7
    -Xmx{memory_mib}m -Xss{stack_kib}k -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr
    -XX:-UsePerfData -Xlog:disable -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -Xbootclasspath/a:{prefix}/lib/scala-library.jar -jar {folder}/solution.jar
  readable: [/etc/java, /etc/java-*, /usr/share/java, /usr/share/maven-repo]
  environment: *jvm_compiler
  extra_seconds: 0.5
  extra_memory_mib: 128
  out_of_memory_signs: *jvm_out_of_memory
