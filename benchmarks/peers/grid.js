// The game that both peers host: four heroes step about a walled room.
const SIZE = 12;
const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

exports.setup = () => ({
  blocks: Array.from({ length: SIZE }, (_, y) =>
    Array.from({ length: SIZE }, (_, x) => (x % (SIZE - 1) && y % (SIZE - 1) ? 0 : 1)),
  ),
  heroes: [0, 1, 2, 3].map((role) => ({ x: 3, y: 2 + role })),
});

exports.step = ({ blocks, heroes }, role, direction) => {
  const hero = heroes[role];
  const [dx, dy] = STEPS[direction];
  if (!blocks[hero.y + dy][hero.x + dx]) {
    hero.x += dx;
    hero.y += dy;
  }
  return hero;
};
