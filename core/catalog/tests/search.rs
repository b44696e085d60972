//! What each kind of query finds in the surveyed releases, a new one and an old one.

use fastrand::Rng;
use ptx_explorer_catalog::search::Index;
use ptx_explorer_measured::{Intrinsic, Release, Stage, Template};
use ptx_explorer_written as written;
use std::{path::Path, sync::LazyLock};

static NEW: LazyLock<Searcher> = LazyLock::new(|| Searcher::new(23));
static OLD: LazyLock<Searcher> = LazyLock::new(|| Searcher::new(20));

struct Searcher {
    release: Release,
    index: Index,
}

impl Searcher {
    fn new(major: u32) -> Self {
        let folder =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../registry/data/{major}"));
        let read = |stage: Stage| std::fs::read_to_string(folder.join(stage.file_name())).unwrap();
        let text = [Stage::Targets, Stage::Signatures, Stage::Lowering].map(read).concat();
        let release = Release::parse(&text).unwrap();
        Self { index: Index::new(&release), release }
    }

    fn find(&self, query: &str) -> Vec<&Intrinsic> {
        let hits = self.index.search(query).hits;
        hits.iter().map(|hit| &self.release.intrinsics[hit.index]).collect()
    }

    fn names(&self, query: &str) -> Vec<&str> {
        self.find(query).into_iter().map(Intrinsic::name).collect()
    }

    fn note(&self, query: &str) -> String {
        self.index.search(query).note.unwrap_or_default()
    }

    fn via(&self, query: &str) -> Option<String> {
        self.index.search(query).hits.remove(0).via
    }

    /// Each line is a query, ` => `, and the names that come first.
    #[track_caller]
    fn expect(&self, table: &str) {
        let mut wrong = Vec::new();
        for line in table.lines().filter(|line| !line.trim().is_empty()) {
            let (query, expected) = line.rsplit_once(" => ").unwrap();
            let expected: Vec<_> = expected.split(' ').collect();
            let mut names = self.names(query);
            names.truncate(expected.len());
            if names != expected {
                wrong.push(format!("{}\n    but found {}", line.trim(), names.join(" ")));
            }
        }
        assert!(wrong.is_empty(), "on LLVM {}:\n{}", self.release.version, wrong.join("\n"));
    }

    fn sample(&self, rng: &mut Rng, count: usize) -> Vec<&Intrinsic> {
        rng.choose_multiple(&self.release.intrinsics, count)
    }
}

fn templates(intrinsic: &Intrinsic) -> impl Iterator<Item = &Template> {
    intrinsic.lowering.variants.iter().flat_map(|variant| &variant.forms).map(|form| &form.ptx)
}

#[test]
fn an_empty_query_lists_everything_in_order() {
    let all: Vec<_> = NEW.release.intrinsics.iter().map(Intrinsic::name).collect();
    for query in ["", " \t\r\n", "\u{feff}", "llvm.nv", "llvm.nvvm.", "@llvm.nvvm", "int_nvvm_"] {
        assert!(NEW.names(query) == all, "{query:?}");
    }
}

#[test]
fn nonsense_finds_nothing() {
    for query in ["zzzz", "asdf", "qwerty uiop", "foo.bar", "hello world", "???", "é", "日本語"]
    {
        assert_eq!(NEW.index.search(query), Default::default(), "{query}");
    }
}

#[test]
fn by_name() {
    NEW.expect(
        "
        mbarrier.arrive => mbarrier.arrive
        MBARRIER_ARRIVE_NOCOMPLETE => mbarrier.arrive.noComplete
        llvm::Intrinsic::nvvm_elect_sync => elect.sync
        wgmma.commit.group => wgmma.commit_group.sync.aligned
        @llvm.nvvm.ldu.global.i.i32.p1 => ldu.global.i
        ex2.approx.ftz.v2bf16 => ex2.approx.ftz
        mbarrier.init.shared.p3 => mbarrier.init.shared
        cp.async.bulk.tensor.g2s.im => cp.async.bulk.tensor.g2s.im2col.3d
        4d.im2col.g2s => cp.async.bulk.tensor.g2s.im2col.4d
        llvm.nvvm.ldmatrix trans x4 => ldmatrix.sync.aligned.m8n8.x4.trans.b16
        expect_tx => mbarrier.expect.tx.scope.cta.space.cta
        noComplete => mbarrier.arrive.noComplete
        no_complete => mbarrier.arrive.noComplete
        tid => read.ptx.sreg.tid.x read.ptx.sreg.tid.y read.ptx.sreg.tid.z
        shfl => shfl.sync.bfly.f32",
    );
    OLD.expect(
        "
        bar.sync => bar.sync
        llvm.nvvm.atomic.add.gen.i.cta.i32.p0 => atomic.add.gen.i.cta
        atomic.load.inc.32.p1 => atomic.load.inc.32",
    );
    assert_eq!(NEW.via("elect.sync"), None);
}

#[test]
fn by_opcode() {
    NEW.expect(
        "
        mbarrier.try_wait => mbarrier.try.wait.scope.cta.space.cta
        bar.sync => barrier.cta.sync.aligned.all barrier.cta.sync.aligned.count
        %tid.x => read.ptx.sreg.tid.x
        %cluster_ctarank => read.ptx.sreg.cluster.ctarank
        cvt.rn.f16x2.f32 => ff2f16x2.rn
        cvt.f16x2.f32.rn => ff2f16x2.rn
        cvt.rn.f32.s32 => i2f.rn
        cp.reduce.async.bulk.tensor.2d => cp.async.bulk.tensor.reduce.add.tile.2d
        mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 => mma.m16n8k16.row.col.bf16
        mma.sync.aligned.m8n8k4.col.row.f32.f16.f16.f32 => mma.m8n8k4.col.row.f32.f32",
    );
    OLD.expect(
        "
        ex2.approx.ftz.f32 => ex2.approx.ftz.f
        mbarrier.arrive_drop.shared::cta.b64 => mbarrier.arrive.drop.shared",
    );
    assert_eq!(NEW.via("cvt.f16x2.f32.rn").unwrap(), "cvt.rn.f16x2.f32");
}

#[test]
fn by_a_line_of_ptx() {
    let both = r#"
        mov.u32 	%r1, %tid.x; => read.ptx.sreg.tid.x
        mov.b32 %r1, %ctaid.y; => read.ptx.sreg.ctaid.y
        asm("mov.u32 %0, %%laneid;" : "=r"(lane)); => read.ptx.sreg.laneid
        @!%p1 bar.warp.sync 	-1; // all lanes => bar.warp.sync
        shfl.sync.down.b32 %r1|%p1, %r2, 1, 31, -1; => shfl.sync.down.f32p shfl.sync.down.i32p
        cp.async.ca.shared.global [%r1], [%rd1], 8; => cp.async.ca.shared.global.8
        cp.async.ca.shared.global [%r1], [%rd1], 4, %r2; => cp.async.ca.shared.global.4.s
        ldmatrix.sync.aligned.x4.m8n8.shared.b16 {%0, %1, %2, %3}, [%4]; => ldmatrix.sync.aligned.m8n8.x4.b16
        call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 1;", "b,r"(i1 %p, ptr %a) => mbarrier.init.shared
        cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [a], [m, {x, y}], [b]; => cp.async.bulk.tensor.g2s.tile.2d
        ld.param.u64 %rd1, [kernel_param_0]; redux.sync.add.s32 %r1, %r2, -1; ret; => redux.sync.add"#;
    NEW.expect(both);
    OLD.expect(both);
    NEW.expect(
        r#"
        bar.sync 0; => barrier.cta.sync.aligned.all
        bar.cta.sync 1, 128; => barrier.cta.sync.aligned.count
        barrier.sync.aligned 0; => barrier.cta.sync.aligned.all
        mbarrier.arrive.expect_tx.release.cta.shared::cta.b64 _, [%r1], 1024; => mbarrier.arrive.expect.tx.scope.cta.space.cta
        mbarrier.try_wait.parity.shared::cta.b64 p, [a], 1, 1000; => mbarrier.try.wait.parity.tl.scope.cta.space.cta
        asm volatile("{\n.reg .pred P;\nWAIT:\n\t" "mbarrier.try_wait.parity.shared::cta.b64 P, [%0], %1;\n" "@!P bra WAIT;\n}" :: "r"(a), "r"(b)); => mbarrier.try.wait.parity.scope.cta.space.cta"#,
    );
    OLD.expect("bar.sync 0; => barrier0");
}

#[test]
fn an_instruction_that_no_intrinsic_becomes_says_so() {
    let line = "cp.async.cg.shared.global.L2::128B [%0], [%1], 16;";
    assert_eq!(NEW.names(line)[0], "cp.async.cg.shared.global.16");
    assert_eq!(
        NEW.note(line),
        "No intrinsic of LLVM 23 becomes `cp.async.cg.shared.global.L2::128B`. These are nearest."
    );
}

#[test]
fn by_cuda_name_or_builtin() {
    let both = "
        __shfl_down_sync => shfl.sync.down.i32 shfl.sync.down.f32
        sum += __shfl_down_sync(mask, v, 1); => shfl.sync.down.i32
        __shfl_xor_s => shfl.sync.bfly.i32
        int i = threadIdx.x + 1; => read.ptx.sreg.tid.x
        nvcuda::wmma::store_matrix_sync(p, c, 16, layout); => wmma.m16n16k16.store.d.col.f16
        __nvvm_read_ptx_sreg_ntid_y => read.ptx.sreg.ntid.y
        __nvvm_cp_async_bulk_commit_group() => cp.async.bulk.commit.group
        error: '__nvvm_redux_sync_add' needs target feature sm_80 => redux.sync.add";
    NEW.expect(both);
    OLD.expect(both);
    for query in ["__syncthreads", "__syncthreads();", "syncthreads", "__syncthread"] {
        assert_eq!(NEW.names(query)[0], "barrier.cta.sync.aligned.all");
        assert_eq!(OLD.names(query)[0], "barrier0");
        assert_eq!(NEW.via(query).unwrap(), "CUDA __syncthreads");
    }
    assert_eq!(NEW.via("__nvvm_fmax_f").unwrap(), "clang __nvvm_fmax_f");
}

#[test]
fn a_cuda_name_that_is_plain_ir_has_a_note() {
    assert!(OLD.names("atomicAdd")[0].starts_with("atomic.add.gen."));
    assert!(OLD.note("atomicAdd").contains("atomicrmw"));
    assert!(NEW.note("atomicAdd(&total, 1)").contains("atomicrmw"));
}

#[test]
fn by_an_error_or_a_line_of_ir() {
    let both = "
        LLVM ERROR: Cannot select: intrinsic %llvm.nvvm.elect.sync => elect.sync
        ptxas fatal   : Unresolved extern function 'llvm.nvvm.bar.warp.sync' => bar.warp.sync
        ptxas k.ptx, line 21; error   : Instruction 'elect' requires .target sm_90 or higher => elect.sync
        %x = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !range !1 => read.ptx.sreg.tid.x
        declare float @llvm.nvvm.ldu.global.f.f32.p1(ptr addrspace(1), i32) => ldu.global.f";
    NEW.expect(both);
    OLD.expect(both);
    let log = "call void @llvm.nvvm.exit()\r\n".repeat(10_000)
        + "LLVM ERROR: Cannot select: intrinsic %llvm.nvvm.activemask\r\nStack dump:\r\n";
    assert_eq!(NEW.names(&log)[0], "activemask");
}

#[test]
fn by_words() {
    let both = "
        tma load => cp.async.bulk.tensor.g2s.tile.1d cp.async.bulk.tensor.g2s.tile.2d
        TMA store 2d => cp.async.bulk.tensor.s2g.tile.2d
        warp shuffle down => shfl.sync.down.f32 shfl.sync.down.i32
        thread id => read.ptx.sreg.tid.x read.ptx.sreg.tid.y read.ptx.sreg.tid.z
        lane id => read.ptx.sreg.laneid
        tensor core f16 => mma.m16n8k16.row.col.f16.f16
        f32 to bf16 => f2bf16.rn
        mma bf16 => mma.m16n8k16.row.col.bf16
        sum of a warp => redux.sync.add
        ballot => vote.ballot.sync";
    NEW.expect(both);
    OLD.expect(both);
    let loads = NEW.names("tma load");
    let place = |part| loads.iter().position(|name| name.contains(part)).unwrap_or(usize::MAX);
    assert!(place("tile.5d") < place("im2col") && place("im2col") < place("prefetch"));
}

#[test]
fn a_typo_is_forgiven_and_named() {
    NEW.expect(
        "
        mbarier => mbarrier.init
        cp.async.blk.tensor => cp.async.bulk.tensor.g2s.tile.1d
        shfl.snyc.down => shfl.sync.down.f32
        shfl.snyc.down.b32 %r1|%p1, %r2, 1, 31, -1; => shfl.sync.down.f32p
        __synchthreads => barrier.cta.sync.aligned.all
        theadIdx.x => read.ptx.sreg.tid.x
        trywait => mbarrier.try.wait.scope.cta.space.cta
        warp shufle up => shfl.sync.up.f32",
    );
    assert_eq!(NEW.note("mbarier"), "Read `mbarier` as `mbarrier`.");
}

#[test]
fn a_good_query_brings_no_near_misses() {
    assert_eq!(NEW.names("read.ptx.sreg.tid.x"), ["read.ptx.sreg.tid.x"]);
    assert_eq!(NEW.names("mov.u32 %r1, %tid.x;"), ["read.ptx.sreg.tid.x"]);
    assert!(NEW.names("mbarrier.try_wait").iter().all(|name| name.contains("try.wait")));
    assert_eq!(NEW.note("mbarrier.try_wait"), "");
}

#[test]
fn a_name_of_another_release_gives_its_relatives() {
    NEW.expect(
        "
        barrier0 => barrier.cta.sync.aligned.all
        llvm.nvvm.barrier0.popc => barrier.cta.red.popc.aligned.all
        llvm.nvvm.ex2.approx.f => ex2.approx",
    );
    OLD.expect(
        "
        llvm.nvvm.barrier.cta.sync.aligned.all => barrier0
        llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d => cp.async.bulk.tensor.g2s.tile.2d",
    );
    assert!(OLD.note("mbarrier.try_wait").starts_with("No intrinsic of LLVM 20 becomes"));
    assert!(NEW.note("barrier0").starts_with("LLVM 23 has no `barrier0`."));
    assert!(NEW.note("llvm.nvvm.atomic.add.gen.i.cta.i32.p0").contains("atomicrmw"));
}

#[test]
fn a_name_finds_itself_first_in_every_spelling() {
    let mut rng = Rng::with_seed(1);
    for searcher in [&*NEW, &*OLD] {
        for name in searcher.sample(&mut rng, 100).into_iter().map(Intrinsic::name) {
            let spellings = [
                name.to_owned(),
                name.to_uppercase(),
                name.replace('.', "_"),
                name.replace('_', "."),
                format!("%llvm.nvvm.{name}"),
                format!("int_nvvm_{}", name.replace('.', "_")),
                format!("\u{feff}  call void @llvm.nvvm.{name}(i32 0)\r\n"),
            ];
            for query in spellings {
                assert_eq!(searcher.names(&query).first(), Some(&name), "{query}");
            }
        }
    }
}

#[test]
fn a_line_of_a_template_finds_its_opcode_first() {
    let mut rng = Rng::with_seed(2);
    for searcher in [&*NEW, &*OLD] {
        for intrinsic in searcher.sample(&mut rng, 300) {
            let lines: Vec<_> = templates(intrinsic).flat_map(|template| &template.0).collect();
            let Some(line) = rng.choice(lines) else { continue };
            let Some(instruction) = line.instruction() else { continue };
            let found = searcher.find(&format!("\t{line} // pasted"));
            let mut opcodes =
                found.into_iter().take(1).flat_map(templates).flat_map(Template::opcodes);
            assert!(opcodes.any(|opcode| opcode == instruction.name.text), "{line}");
        }
    }
}

#[test]
fn an_alias_finds_its_first_intrinsic_first() {
    let mut rng = Rng::with_seed(3);
    for searcher in [&*NEW, &*OLD] {
        for alias in rng.choose_multiple(written::aliases(), 150) {
            let first = &alias.intrinsics.first().map_or("", String::as_str);
            if searcher.release.intrinsic(first).is_some() {
                let query = format!("x = {}(a, b);", alias.name);
                assert_eq!(searcher.names(&query).first(), Some(first), "{query}");
            }
        }
    }
}

#[test]
fn a_name_with_one_typo_is_near_the_top() {
    let mut rng = Rng::with_seed(4);
    for searcher in [&*NEW, &*OLD] {
        for name in searcher.sample(&mut rng, 300).into_iter().map(Intrinsic::name) {
            let mut typo: Vec<_> = name.chars().collect();
            let at = rng.usize(..typo.len() - 1);
            match rng.u8(..4) {
                0 => typo.insert(at, rng.lowercase()),
                1 => typo[at] = rng.lowercase(),
                2 => typo.swap(at, at + 1),
                _ => typo = [&typo[..at], &typo[at + 1..]].concat(),
            }
            let typo = String::from_iter(typo);
            // One slip can make another intrinsic's name.
            if searcher.release.intrinsic(&typo).is_none() {
                let names = searcher.names(&typo);
                assert!(names.iter().take(10).any(|found| *found == name), "{typo} for {name}");
            }
        }
    }
}

#[test]
fn any_text_is_searched_without_panic_or_repeats() {
    let pieces = "llvm.nvvm.|__nvvm_|__|asm(\"|\"|'| '|\\n|.|_|::|%|%tid|@|(|<|{|}|[|;|,|//|/*| |\r\n|\0|\
                  \u{feff}|é|ß|日|🦀|mma|bar|mov.u32|sync|a|0|error|shufle|the";
    let pieces: Vec<_> = pieces.split('|').collect();
    let mut rng = Rng::with_seed(5);
    let mut texts: Vec<String> = (0..1000)
        .map(|_| (0..rng.usize(1..10)).map(|_| pieces[rng.usize(..pieces.len())]).collect())
        .collect();
    texts.extend(["é", "mma.", "a ", "[", "shufle ", "bar.sync 0;\n"].map(|s| s.repeat(500_000)));
    for text in texts {
        let mut found: Vec<_> = NEW.index.search(&text).hits.iter().map(|hit| hit.index).collect();
        found.sort_unstable();
        assert!(found.windows(2).all(|pair| pair[0] < pair[1]));
    }
}

#[test]
fn a_cuda_name_brings_its_constants() {
    for (query, operand, value) in
        [("__syncthreads", "barrier", "0"), ("__syncwarp", "member_mask", "-1")]
    {
        assert_eq!(
            NEW.index.search(query).hits[0].operands,
            [(operand.to_owned(), value.to_owned())]
        );
    }
    assert!(NEW.index.search("__barrier_sync").hits[0].operands.is_empty());
}

#[test]
fn a_query_that_only_a_later_release_answers_is_told_from_one_that_none_does() {
    let later = |query| {
        ptx_explorer_catalog::browse::only_later(
            (&OLD.release, &OLD.index),
            (&NEW.release, &NEW.index),
            query,
        )
    };
    for query in
        ["tensor memory load", "tcgen05.mma", "tma gather4", "clusterlaunchcontrol.try_cancel"]
    {
        let is_asked =
            ptx_explorer_catalog::browse::may_be_later(query, OLD.index.search(query).is_exact);
        assert!(is_asked && !later(query).is_empty(), "{query}");
    }
    for query in [
        "tma load",
        "warp shuffle",
        "block barrier",
        "mma bf16",
        "mbarrier arrive",
        "tcgen05 teapot",
    ] {
        assert_eq!(later(query), [""; 0], "{query}");
    }
}
