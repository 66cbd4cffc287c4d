use rhythm_core::rules::{PRESETS, Rules};

#[test]
fn every_preset_is_valid_and_has_its_games_windows() {
    let windows = PRESETS.map(|name| {
        let rules = Rules::preset(name).unwrap();
        assert_eq!(rules.check(), Ok(()));
        rules
            .tiers
            .iter()
            .map(|tier| tier.window)
            .collect::<Vec<_>>()
    });
    assert_eq!(
        windows,
        [
            &[0.045, 0.1][..],
            &[0.025, 0.05, 0.1, 0.15],
            &[0.15, 0.35],
            &[0.1],
            &[0.035, 0.09],
            &[0.07, 0.1],
            &[0.04, 0.1],
            &[0.045, 0.135],
        ]
    );
}

#[test]
fn a_preset_is_found_as_typed_or_the_choices_are_listed() {
    assert_eq!(Rules::preset(" Lanes "), Ok(Rules::default()));
    assert!(
        Rules::preset("lane")
            .unwrap_err()
            .0
            .contains("lanes, ring, endless, pulse")
    );
}

#[test]
fn a_rank_includes_its_edge_whatever_the_order_of_ranks() {
    let mut rules = Rules::preset("ring").unwrap();
    rules.ranks.reverse();
    let ranks = [101.0, 100.5, 100.49, 97.0, 49.9].map(|accuracy| rules.rank(accuracy));
    assert_eq!(ranks, ["SSS+", "SSS+", "SSS", "S", "D"]);
}

#[test]
fn a_wrong_rule_is_named() {
    let refuses = |message: &str, spoil: fn(&mut Rules)| {
        let mut rules = Rules::default();
        spoil(&mut rules);
        let refusal = rules.check().unwrap_err().0;
        assert!(refusal.starts_with(message), "{refusal}");
    };
    refuses("tiers needs", |rules| rules.tiers.clear());
    refuses("tiers[1]: window (best tier first)", |rules| {
        rules.tiers.reverse()
    });
    refuses("tiers[0]: window", |rules| rules.tiers[0].window = f64::NAN);
    refuses("tiers[0]: name", |rules| {
        rules.tiers[0].name = "miss".into()
    });
    refuses("tiers[1]: name", |rules| {
        rules.tiers[1].name = "perfect".into()
    });
    refuses("tiers[0]: points", |rules| rules.tiers[0].points = i64::MAX);
    refuses("a rank's accuracy", |rules| rules.ranks[0].from = f64::NAN);
    refuses("combo_step", |rules| rules.combo_step = 0);
    refuses("hold_grace", |rules| rules.hold_grace = -0.1);
    refuses("max_life", |rules| rules.max_life = f64::INFINITY);
}

#[test]
fn a_stored_file_of_rules_opens_and_a_wrong_one_says_why() {
    let text = include_str!("samples/rules-1.json");
    let rules = Rules::from_json(text.as_bytes()).unwrap();
    assert_eq!(rules.tiers, Rules::preset("pulse").unwrap().tiers);
    assert_eq!(rules.kind("mine").unwrap().damage, Some(2.0));
    let from_godot = text.replace("\": 10,", "\": 10.0,").into_bytes();
    for bytes in [rules.to_json().unwrap(), from_godot] {
        assert_eq!(Rules::from_json(&bytes).unwrap(), rules);
    }
    for (right, wrong, message) in [
        ("\"version\": 1", "\"version\": 2", "update Rhythm"),
        ("avoid", "dodge", "kinds[0].behavior: unknown variant"),
        ("hold_grace", "grace", "unknown field `grace`"),
        (
            "\"window\": 0.1",
            "\"window\": -1",
            "tiers[0]: window must be",
        ),
    ] {
        let refusal = Rules::from_json(text.replace(right, wrong).as_bytes()).unwrap_err();
        assert!(refusal.to_string().contains(message), "{refusal}");
    }
}
