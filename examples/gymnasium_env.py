"""A Gymnasium environment with a new maze on every reset, and a reward shaped by `flow`."""

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env

import fastmaze

MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


class MazeEnv(gymnasium.Env):
    def __init__(self, side=32):
        self.side, self.goal = side, (side - 1, side - 1)
        self.action_space = spaces.Discrete(len(MOVES))
        self.observation_space = spaces.Box(0, 2, (side, side), np.uint8)  # floor, wall, agent

    def is_solvable(self):
        return fastmaze.distance(self.grid, self.agent, self.goal) is not None

    def distances_to_goal(self):
        return fastmaze.flow(self.grid, self.goal).distance

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.agent = (0, 0)
        while True:
            self.grid = (self.np_random.random((self.side, self.side)) < 0.3).view(np.uint8)
            self.grid[self.agent] = self.grid[self.goal] = 0
            if self.is_solvable():
                break
        self.to_go = self.distances_to_goal()
        return self.observe(), {}

    def step(self, action):
        before = self.to_go[self.agent]
        row, col = self.agent[0] + MOVES[action][0], self.agent[1] + MOVES[action][1]
        if 0 <= row < self.side and 0 <= col < self.side and not self.grid[row, col]:
            self.agent = row, col
        reward = float(before - self.to_go[self.agent]) - 0.01  # progress, less a cost for time
        return self.observe(), reward, self.agent == self.goal, False, {}

    def observe(self):
        picture = self.grid.copy()
        picture[self.agent] = 2
        return picture


def play(env, episodes=50, steps=200):
    """The total reward of a random agent, and how many steps it took."""
    actions = np.random.default_rng(0).integers(4, size=steps).tolist()
    total = count = 0
    for seed in range(episodes):
        env.reset(seed=seed)
        for action in actions:
            _, reward, done, _, _ = env.step(action)
            total, count = total + reward, count + 1
            if done:
                break
    return total, count


def play_expertly(envs):
    """How many steps each environment takes, when one `flow` over their stacked grids leads all."""
    grids = np.stack([env.grid for env in envs])
    goals = [(layer, *env.goal) for layer, env in enumerate(envs)]
    way = fastmaze.flow(grids, goals, moves=4)  # four moves stay inside a layer
    steps = np.zeros(len(envs), int)
    while any(env.agent != env.goal for env in envs):
        agents = np.array([(layer, *env.agent) for layer, env in enumerate(envs)])
        for layer, (_, drow, dcol) in enumerate(way.next_steps(agents) - agents):
            if drow or dcol:
                envs[layer].step(MOVES.index((drow, dcol)))
                steps[layer] += 1
    return steps


if __name__ == "__main__":
    gymnasium.register("FastMaze-v0", MazeEnv, max_episode_steps=200)
    env = gymnasium.make("FastMaze-v0")
    check_env(env.unwrapped)
    print("check_env passed; a random agent earned {:.1f} in {} steps".format(*play(env)))

    envs = [MazeEnv() for _ in range(16)]
    for seed, env in enumerate(envs):
        env.reset(seed=seed)
    print(sum(env.to_go[env.agent] for env in envs), "steps are the fewest for 16 mazes")
    print(play_expertly(envs).sum(), "steps taken by the expert")
