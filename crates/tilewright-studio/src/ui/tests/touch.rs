//! Fingers, as a browser reports them: the first is the pointer too.

use eframe::egui::{TouchDeviceId, TouchId, TouchPhase, vec2};

use super::*;

impl User {
    fn touch(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let events = &mut self.harness.input_mut().events;
        events.push(Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(finger),
            phase,
            pos,
            force: None,
        });
        match (finger, phase) {
            (0, TouchPhase::Start) => events.push(button(true)),
            (0, TouchPhase::Move) => events.push(Event::PointerMoved(pos)),
            (0, TouchPhase::End) => events.extend([button(false), Event::PointerGone]),
            _ => {}
        }
        self.harness.run_steps(2);
    }

    fn swipe(&mut self, from: Pos2, to: Pos2, ending: TouchPhase) {
        for (phase, pos) in [(TouchPhase::Start, from), (TouchPhase::Move, to), (ending, to)] {
            self.touch(0, phase, pos);
        }
    }

    fn spread_second_finger(&mut self, at: Pos2) {
        self.touch(1, TouchPhase::Start, at + vec2(40.0, 0.0));
        (5..9).for_each(|step| self.touch(1, TouchPhase::Move, at + vec2(step as f32 * 10.0, 0.0)));
    }
}

#[test]
fn a_second_finger_takes_back_the_stroke_and_zooms() {
    let mut user = User::new(PHONE);
    let at = user.point((24, 17));
    user.touch(0, TouchPhase::Start, at);
    assert_eq!(user.cell((24, 17)), WALL);
    user.spread_second_finger(at);
    assert_eq!(user.cell((24, 17)), 0);
    assert!(user.studio().camera.unwrap().zoom() > 2.0);
}

#[test]
fn a_second_finger_that_comes_late_leaves_the_stroke() {
    let mut user = User::new(PHONE);
    let to = user.point((24, 17));
    user.swipe(user.point((21, 17)), to, TouchPhase::Move);
    user.spread_second_finger(to);
    assert_eq!((user.cell((22, 17)), user.studio().document.undo_label()), (WALL, Some("stroke")));
}

#[test]
fn a_stroke_that_the_system_cancels_is_not_joined_to_the_next() {
    let mut user = User::new(PHONE);
    user.swipe(user.point((20, 17)), user.point((21, 17)), TouchPhase::Cancel);
    user.swipe(user.point((24, 17)), user.point((25, 17)), TouchPhase::End);
    assert_eq!(
        [20, 21, 22, 23, 24, 25].map(|x| user.cell((x, 17))),
        [WALL, WALL, 0, 0, WALL, WALL]
    );
}

#[test]
fn a_tap_inspects_while_the_inspector_is_open() {
    let mut user = User::new(PHONE);
    user.click("Inspector");
    let at = user.point((22, 13));
    user.swipe(at, at, TouchPhase::End);
    assert_eq!(
        (user.studio().inspected, user.studio().document.is_modified()),
        (Some((22, 13)), false)
    );
}

#[test]
fn with_the_picker_a_swipe_pans_and_only_a_tap_picks() {
    let mut user = User::new(PHONE);
    user.click("Picker");
    let to = user.point((22, 17));
    user.swipe(user.point((24, 17)), to, TouchPhase::End);
    assert_eq!((user.view().cell_at(to), user.studio().toolbox.material()), ((24, 17), WALL));
    assert!(user.sees("Painting on things"));
    user.swipe(to, to, TouchPhase::End);
    assert!(user.sees("Painting on ground"));
}
