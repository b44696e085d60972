use super::*;
use crate::name_index::Names;
use ptx_explorer_measured::{Intrinsic, Release, Signature};

fn release(names: &[&str]) -> Release {
    let intrinsic =
        |name: &&str| Intrinsic::from(Signature { name: name.to_string(), ..Signature::default() });
    let mut intrinsics: Vec<_> = names.iter().map(intrinsic).collect();
    intrinsics.sort_by(|a, b| a.name().cmp(b.name()));
    Release { intrinsics: intrinsics.into_iter().collect(), ..Release::default() }
}

#[test]
fn a_familys_variants_fold_unless_they_are_all_that_was_found() {
    let mut names: Vec<_> =
        (1..=5).map(|rank| format!("cp.async.bulk.tensor.g2s.tile.{rank}d")).collect();
    names.extend((3..=5).map(|rank| format!("cp.async.bulk.tensor.g2s.im2col.{rank}d")));
    names.push("shfl.sync.up.i32".into());
    let release = release(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let (catalog, all) = (Catalog::new(&release), Catalog::new(&release).all());
    let shown = |hits, open, unfolded: &[_]| {
        Vec::from_iter(catalog.rows(hits, open, unfolded).iter().map(|row| row.hit))
    };
    let fold = catalog.rows(&all, None, &[])[2].fold.unwrap();
    assert_eq!((shown(&all, None, &[]), fold.more), (vec![0, 1, 2, 8], 5));
    assert_eq!(shown(&all, Some(6), &[]), [0, 1, 2, 6, 8]);
    assert_eq!(
        (shown(&all, None, &[fold.family]).len(), shown(&all[..8], None, &[]).len()),
        (9, 8)
    );
}

#[test]
fn a_family_filter_narrows_the_hits_and_not_the_tree() {
    let release = release(&[
        "cp.async.bulk.tensor.g2s.tile.1d",
        "cp.async.bulk.tensor.g2s.tile.2d",
        "cp.async.bulk.tensor.s2g.tile.1d",
        "shfl.sync.up.i32",
    ]);
    let catalog = Catalog::new(&release);
    for (family, kept) in [(None, 4), (Some("tma"), 3), (Some("tma-load"), 2), (Some("tex"), 0)] {
        let listing = catalog.list(&release, catalog.all(), Filter { family, works_on: None });
        assert_eq!((listing.hits.len(), listing.hidden), (kept, 4 - kept));
        let nodes =
            listing.tree.iter().flat_map(|group| [group].into_iter().chain(&group.children));
        assert_eq!(
            nodes.map(|node| (node.family.id.as_str(), node.count)).collect::<Vec<_>>(),
            [("tma", 3), ("tma-load", 2), ("tma-store", 1), ("warp", 1), ("shuffle", 1)]
        );
    }
}

#[test]
fn a_part_that_does_not_combine_leads_to_the_nearest_member() {
    let names = ["tile.1d", "tile.2d", "tile.3d", "im2col.3d", "im2col.4d"];
    let names = names.map(|end| format!("cp.async.bulk.tensor.g2s.{end}"));
    let release = release(&names.each_ref().map(String::as_str));
    let pickers = Catalog::new(&release).pickers(&release, &names[1]);
    let options = pickers.iter().flat_map(|picker| &picker.options);
    let options: Vec<_> = options
        .map(|option| {
            let end = option.leads_to.trim_start_matches("cp.async.bulk.tensor.g2s.");
            (option.value.as_str(), option.chosen, end, option.also_changes.join(" "))
        })
        .collect();
    let expected = [
        ("im2col", false, "im2col.3d", "Rank"),
        ("tile", true, "tile.2d", ""),
        ("1d", false, "tile.1d", ""),
        ("2d", true, "tile.2d", ""),
        ("3d", false, "tile.3d", ""),
        ("4d", false, "im2col.4d", "Mode"),
    ];
    assert_eq!(
        options,
        expected.map(|(value, chosen, end, also)| (value, chosen, end, also.into()))
    );
}

#[test]
fn numbers_in_parts_are_in_order() {
    let names = ["x128", "x16", "x2"].map(|count| format!("tcgen05.st.32x32b.{count}"));
    let release = release(&names.each_ref().map(String::as_str));
    let pickers = Catalog::new(&release).pickers(&release, &names[0]);
    assert!(pickers[0].options.iter().map(|option| &option.value).eq(["x2", "x16", "x128"]));
}

#[test]
fn a_name_is_found_in_other_releases() {
    let marks = [("barrier0", "==-"), ("barrier0.and", ".+-"), ("exit", "..+")];
    let marks = marks.map(|(name, marks)| (name.to_owned(), marks.to_owned())).into();
    let names = Names { releases: [19, 20, 23].map(Into::into).into(), marks };
    assert_eq!(names.nearest("barrier0", 23.into()), Some(20.into()));
    let found = |query, fragments| elsewhere(&names, 23.into(), query, fragments);
    assert_eq!(found("barrier0", true), ["barrier0"]);
    assert_eq!(found("barrier0_and", false), ["barrier0.and"]);
    assert_eq!(found("Cannot select: %llvm.nvvm.barrier0.and.i32 é", false), ["barrier0.and"]);
    assert_eq!(found("__syncthreads", true), ["barrier0"]);
    assert_eq!(found("BARRIER", true), ["barrier0", "barrier0.and"]);
    for (query, fragments) in [("barrier", false), ("exit", true), ("", true), ("llvm.nvvm.", true)]
    {
        assert!(found(query, fragments).is_empty(), "{query}");
    }
}

#[test]
fn releases_are_put_in_words() {
    let releases = ["15", "16", "17", "19", "22", "22.1.8", "23"].map(|id| id.parse().unwrap());
    assert_eq!(releases_in_words(&releases), "15 to 17, 19, 22, 22.1.8, 23");
}
