//! Spawning children of an entity that the game may be despawning in the same frame.

use bevy::prelude::*;

/// If `parent` is gone by the time the commands run, the child goes too. With a plain `ChildOf`
/// it would be left on screen for good.
pub(crate) fn spawn_child(commands: &mut Commands, parent: Entity, bundle: impl Bundle) -> Entity {
    let child = commands.spawn_empty().id();
    commands.queue(move |world: &mut World| {
        if world.get_entity(parent).is_ok() {
            world.entity_mut(child).insert((ChildOf(parent), bundle));
        } else {
            world.despawn(child);
        }
    });
    child
}
