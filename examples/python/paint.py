"""Shows a project in pygame. A click paints its first material.

python3 paint.py my-game/tilewright.toml
"""

import sys

import pygame

from tilewright import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Level

level = Level(sys.argv[1])
view = level.bounds
screen = pygame.display.set_mode((view.width, view.height))
pygame.display.set_caption("Click to paint")
pictures = [pygame.image.frombuffer(it.rgba, it.size, "RGBA") for it in level.pictures]
clock, millis = pygame.time.Clock(), 0

while True:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            sys.exit()
        if event.type == pygame.MOUSEBUTTONDOWN:
            cell = level.cell_at(view.x + event.pos[0], view.y + event.pos[1])
            if cell is not None:
                level.set(*cell, 1)

    screen.fill("black")
    for it in level.stamps(view, millis):
        source = it.source
        image = pictures[it.picture].subsurface(source.x, source.y, source.width, source.height)
        if it.flip & FLIP_DIAGONAL:
            image = pygame.transform.flip(pygame.transform.rotate(image, 90), False, True)
        image = pygame.transform.flip(image, bool(it.flip & FLIP_X), bool(it.flip & FLIP_Y))
        image.set_alpha(it.opacity)
        screen.blit(image, (it.x - view.x, it.y - view.y))
    pygame.display.flip()
    millis += clock.tick(60)
