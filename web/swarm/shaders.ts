// A mote is a soft streak along its velocity. Where many overlap, their light adds up to white.

export const vertex = /* glsl */ `
  attribute float x, y, vx, vy, seed;
  uniform vec2 scale;
  uniform float pointSize, ahead;
  varying vec3 colour;
  varying vec2 heading;
  varying float stretch;

  void main() {
    vec2 velocity = vec2(vx, vy);
    float speed = length(velocity);
    gl_Position = vec4((vec2(x, y) + velocity * ahead) * scale, 0, 1);

    float star = step(0.992, fract(seed * 977.0));
    heading = (velocity + 1e-6) / length(velocity + 1e-6);
    stretch = min(1.0 + speed * 5.0, 4.0);
    gl_PointSize = pointSize * stretch * (0.3 + 0.3 * star);

    colour = mix(vec3(1.0, 0.55, 0.2), vec3(0.95, 0.22, 0.6), smoothstep(0.05, 0.4, seed));
    colour = mix(colour, vec3(0.3, 0.3, 1.0), smoothstep(0.3, 0.65, seed));
    colour = mix(colour, vec3(0.15, 0.75, 1.0), smoothstep(0.6, 0.95, seed));
    colour = mix(colour * 0.5, colour * 0.6 + 0.4, star);
  }
`;

export const fragment = /* glsl */ `
  varying vec3 colour;
  varying vec2 heading;
  varying float stretch;

  void main() {
    vec2 point = gl_PointCoord * 2.0 - 1.0;
    vec2 streak = vec2(dot(point, heading), dot(point, vec2(-heading.y, heading.x)) * stretch);
    float light = max(0.0, 1.0 - dot(streak, streak));
    gl_FragColor = vec4(colour * light * light, 0);
  }
`;
