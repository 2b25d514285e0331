struct Light { float3 color; };
Texture2D albedo;
/* ERROR did you mean 'float4'? */ flaot4 broken;
static float silent = broken.x;
[[vk::/* ERROR did you mean 'vk::binding'? */ bindng(0)]] Texture2D other;
int /* ERROR the first definition */ albedo;
template <typename T, typename /* ERROR already defined */ T> void twice() {}

void f(Light light) {
  /* ERROR did you mean 'albedo'? */ albeod.Load(0);
  light./* ERROR did you mean 'color'? */ colour;
  albedo./* ERROR did you mean 'SampleLevel'? */ SampleLvel();
  /* ERROR did you mean 'saturate'? */ saturat(1);
  /* ERROR call lerp */ mix(1, 2, 0.5);
  /* ERROR write int or int64_t */ long n;
  for (int i = 0; i < 2; i++) {}
  /* ERROR 'i' is not declared */ i = 0;
}
